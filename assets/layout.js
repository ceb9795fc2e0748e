// A sentence that gets shorter under a slider leaves the slider where it is.
(() => {
  const settings = new WeakMap(); // by heading: the width and the page that its height was needed for
  function keepHeight(heading) {
    const setting = `${heading.clientWidth} ${heading.firstChild.textContent}`;
    if (settings.get(heading) !== setting) heading.style.removeProperty("--tallest");
    settings.set(heading, setting);
    heading.style.setProperty("--tallest", `${heading.getBoundingClientRect().height}px`);
  }
  const resized = new ResizeObserver((entries) => {
    for (const { target } of entries) target.isConnected ? requestAnimationFrame(() => keepHeight(target)) : resized.unobserve(target);
  });
  document.addEventListener("sync", () => {
    for (const heading of document.querySelectorAll(".heading")) {
      // The next page may reuse the element, and observing it anew measures it again.
      if (!settings.get(heading)?.endsWith(` ${heading.firstChild.textContent}`)) resized.unobserve(heading);
      resized.observe(heading);
    }
  });
})();
