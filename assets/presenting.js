// Presentation mode, the keys that step through the tour, and play buttons.
(() => {
  document.addEventListener("sync", () => {
    const root = document.documentElement;
    const on = state.valuesOf("present").length > 0;
    if (root.hasAttribute("data-presenting") === on) return;
    root.toggleAttribute("data-presenting", on);
    dispatchEvent(new Event("resize")); // figures fit themselves on this
  });

  // Plotly measures text in pixels, so it has to be told when the page's type has grown.
  function enlargeFigures() {
    for (const plot of document.querySelectorAll(".js-plotly-plot")) {
      const size = Math.round(13 * Math.max(1, parseFloat(getComputedStyle(document.documentElement).fontSize) / 16));
      if (plot.layout?.font && plot.layout.font.size !== size) Plotly.relayout(plot, { "font.size": size });
    }
  }
  document.addEventListener("sync", () => setTimeout(enlargeFigures, 100));

  // A button with data-key answers to that key, unless a field is using it.
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest("input, textarea, [role=slider], .grid")) return;
    const buttons = [...document.querySelectorAll(`[data-key~="${CSS.escape(event.key)}"]`)];
    const button = buttons.find((one) => one.checkVisibility());
    if (button) event.preventDefault();
    button?.click();
  });

  let timer;
  function pause() {
    clearInterval(timer);
    document.querySelector("[data-playing]")?.removeAttribute("data-playing");
  }

  function play(button) {
    const { key, start, stop, step, pause: wait } = JSON.parse(button.dataset.play);
    const now = Number(state.value(key) ?? stop);
    let value = now >= stop ? start - step : now;
    let waited = false;
    button.setAttribute("data-playing", "");
    timer = setInterval(() => {
      if (!button.isConnected || value >= stop) return pause();
      if (document.querySelector("[data-busy]")) return; // show every frame
      // The job behind this slider's frames: Play resumes it, and ends if it is cancelled meanwhile.
      const job = document.querySelector(`[data-frame="${key}"] [data-waiting]`);
      if (job?.hasAttribute("data-ended")) return waited ? pause() : job.querySelector("button").click();
      if ((waited = Boolean(job))) return;
      value = Math.min(Number((value + step).toFixed(6)), stop);
      dash_clientside.set_props({ control: key }, { value });
    }, wait);
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-play]");
    if (!button && !event.target.closest("[data-control], [data-changes]")) return;
    const wasPlaying = button?.hasAttribute("data-playing");
    pause();
    if (button && !wasPlaying) play(button);
  });
})();
