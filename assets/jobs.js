// Starts the background job that waiting fragments need, and shows how it is doing.
(() => {
  let running = null; // the keys of the jobs that the last request was for, until it ends
  const ended = new Map(); // by job key: why it is not running
  const finished = new Map(); // by job key: how often it has ended well

  const boxes = () => [...document.querySelectorAll("[data-waiting]")];
  const keysOf = (some) => [...new Set(some.map((box) => box.dataset.waiting))];
  const say = (box, text) => (box.querySelector("[role=status]").textContent = text);

  function timeLeft(seconds) {
    if (seconds === null) return "";
    if (seconds < 60) return `, about ${Math.max(1, Math.round(seconds))} s left`;
    if (seconds < 5400) return `, about ${Math.round(seconds / 60)} min left`;
    return `, about ${(seconds / 3600).toFixed(1)} h left`;
  }

  function update() {
    for (const box of boxes()) {
      const key = box.dataset.waiting;
      if (finished.get(key) > 2) ended.set(key, "The result does not stay in the cache.");
      box.toggleAttribute("data-ended", ended.has(key));
      if (ended.has(key)) say(box, ended.get(key));
    }
    const wanted = boxes().filter((box) => !ended.has(box.dataset.waiting));
    if (wanted.some((box) => box.closest("[data-busy]"))) return; // about to be drawn again
    if (keysOf(wanted).every((key) => running?.includes(key))) return;
    running = keysOf(wanted);
    const fragments = [...new Set(wanted.map((box) => state.markerOf(box).dataset.fragment))];
    const request = { address: state.address(), fragments, at: Date.now() };
    dash_clientside.set_props("job-request", { data: request });
  }
  document.addEventListener("sync", () => setTimeout(update, 20));

  const STOPPED = "Stopped. What is done so far is kept.";
  let current = null; // the job at work, which may be a later step than any box was drawn for

  dash_clientside.jobs = {
    progress({ key, title, done, total, left }) {
      current = key;
      for (const box of boxes().filter((box) => !ended.has(box.dataset.waiting))) {
        box.querySelector("strong").textContent = title;
        Object.assign(box.querySelector("progress"), { max: total, value: done });
        say(box, `${Math.floor((100 * done) / total)}%${timeLeft(left)}`);
      }
      // Cancel may have been pressed before this process had started.
      if (running?.every((one) => ended.has(one))) stop();
    },
    outcome({ done, failed }) {
      const keys = running ?? [];
      running = current = null;
      for (const key of keys) {
        if (done) finished.set(key, (finished.get(key) ?? 0) + 1) && ended.delete(key);
        else ended.set(key, failed ?? STOPPED);
      }
      if (done) state.refresh(boxes().map(state.markerOf));
      else update();
    },
  };

  function stop() {
    const keys = [...running, current].filter(Boolean);
    dash_clientside.set_props("job-cancel", { data: { keys, at: Date.now() } });
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-job]")?.dataset.job;
    if (button === "cancel" && running) {
      for (const key of running) ended.set(key, STOPPED);
      stop();
      update();
    } else if (button === "resume") {
      running = null;
      ended.clear();
      finished.clear();
      for (const box of boxes()) say(box, "Starting…");
      update();
    }
  });

  // Dash says nothing when its server has gone, so ask whenever the page is waiting for it.
  setInterval(async () => {
    const banner = document.getElementById("no-server");
    if (!banner || !(running || document.querySelector("[data-busy]"))) return;
    banner.hidden = await fetch("_health").then((reply) => reply.ok, () => false);
  }, 2000);
})();
