// Starts the background job that waiting fragments need, and shows how it is doing.
(() => {
  let running = null; // the key of the job that the last request was for, until it ends
  const asked = new Map(); // by job key: when the page first wanted it
  const ended = new Map(); // by job key: why it is not running
  const finished = new Map(); // by job key: how often it has ended well

  const boxes = () => [...document.querySelectorAll("[data-waiting]")];
  const boxesOf = (key) => boxes().filter((box) => box.dataset.waiting === key);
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
    // One job at a time: the latest asked for, then the shortest. One that is put off resumes.
    const now = performance.now();
    for (const { dataset } of wanted) if (!asked.has(dataset.waiting)) asked.set(dataset.waiting, now);
    const order = (a, b) =>
      asked.get(b.dataset.waiting) - asked.get(a.dataset.waiting) || a.dataset.chunks - b.dataset.chunks;
    const next = wanted.sort(order)[0]?.dataset.waiting;
    for (const box of wanted) if (box.dataset.waiting !== next) say(box, "Next in line");
    if (!next || next === running) return;
    running = next;
    const fragments = boxesOf(next).map((box) => state.markerOf(box).dataset.fragment);
    const request = { address: state.address(), fragments, at: Date.now() };
    dash_clientside.set_props("job-request", { data: request });
  }
  document.addEventListener("sync", () => setTimeout(update, 20));

  const STOPPED = "Stopped. What is done so far is kept.";
  let current = null; // the job at work, which may be a later step than any box was drawn for

  dash_clientside.jobs = {
    progress({ key, title, done, total, left }) {
      current = key;
      if (ended.has(running)) return stop(); // Cancel came before this process had started
      for (const box of boxesOf(running)) {
        box.querySelector("strong").textContent = title;
        Object.assign(box.querySelector("progress"), { max: total, value: done });
        say(box, `${Math.floor((100 * done) / total)}%${timeLeft(left)}`);
      }
    },
    outcome({ done, failed }) {
      const key = running;
      running = current = null;
      if (!done) {
        ended.set(key, failed ?? STOPPED);
        return update();
      }
      finished.set(key, (finished.get(key) ?? 0) + 1);
      ended.delete(key);
      state.refresh(boxesOf(key).map(state.markerOf));
    },
  };

  function stop() {
    const keys = [running, current].filter(Boolean);
    dash_clientside.set_props("job-cancel", { data: { keys, at: Date.now() } });
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-job]");
    if (!button) return;
    const key = button.closest("[data-waiting]").dataset.waiting;
    if (button.dataset.job === "cancel") {
      ended.set(key, STOPPED);
      if (key === running) stop();
    } else {
      if (key === running) running = null;
      for (const known of [ended, finished, asked]) known.delete(key);
      for (const box of boxesOf(key)) say(box, "Starting…");
    }
    update();
  });

  // Dash says nothing when its server has gone, so ask whenever the page is waiting for it.
  setInterval(async () => {
    const banner = document.getElementById("no-server");
    if (!banner || !(running || document.querySelector("[data-busy]"))) return;
    banner.hidden = await fetch("_health").then((reply) => reply.ok, () => false);
  }, 2000);
})();
