// The URL is the only state. Controls and clicks change it; whatever is then out of date is drawn
// again. This file loads first, and the others listen for its "sync" event.
const state = (() => {
  const SHARED = ["study", "group", "focus", "watch", "present"];
  const root = new URL(".", location.href);
  let url = new URL(location.href);

  const valuesOf = (key) =>
    key === "/" ? [url.pathname.slice(root.pathname.length)] : url.searchParams.getAll(key);
  const address = () => valuesOf("/")[0] + url.search;

  // --- Changing the URL

  // `changes` is as in view.py. "*": null first clears the query; "*": "shared" nearly does.
  function change(changes, slider = null) {
    const next = new URL(url);
    for (const [key, value] of Object.entries(changes)) {
      if (key === "/") next.pathname = root.pathname + value;
      if (key !== "*") continue;
      for (const old of [...next.searchParams.keys()]) {
        if (!value || !SHARED.includes(old)) next.searchParams.delete(old);
      }
    }
    for (const [key, value] of Object.entries(changes)) {
      if (key === "/" || key === "*") continue;
      let values = value === null ? [] : [value].flat();
      if (value?.toggle !== undefined) {
        const old = valuesOf(key).filter(Boolean);
        const others = old.filter((one) => one.toUpperCase() !== value.toggle.toUpperCase());
        values = others.length < old.length ? others : [...old, value.toggle];
      } else if (Array.isArray(value) && !value.length) {
        values = [""]; // an emptied list, unlike an absent one, has no default
      }
      next.searchParams.delete(key);
      for (const one of values) next.searchParams.append(key, one);
    }
    go(next, slider);
  }

  let pendingWrite;
  let lastSlider; // all of one slider's moves in a row are one step for Back
  function go(next, slider) {
    if (next.href === url.href) return;
    const replace = slider !== null && slider === lastSlider;
    lastSlider = slider;
    clearTimeout(pendingWrite);
    if (replace) {
      // Browsers limit how often history may be written, and a drag is far above that.
      pendingWrite = setTimeout(() => history.replaceState(null, "", url), 150);
    } else {
      history.replaceState(null, "", url);
      history.pushState(null, "", next);
    }
    if (next.pathname !== url.pathname) scrollTo(0, 0);
    url = next;
    sync(slider ? 80 : 0);
  }

  // --- Redrawing

  const notes = new Map(); // by stamp: what has happened to a fragment since it was drawn
  const noteOf = (marker) => notes.get(marker.dataset.stamp + marker.dataset.fragment) ?? {};
  const remember = (marker, news) =>
    notes.set(marker.dataset.stamp + marker.dataset.fragment, { ...noteOf(marker), ...news });

  function markerOf(element) {
    for (let box = element; box; box = box.parentElement) {
      if (box.firstElementChild?.matches("[data-fragment]")) return box.firstElementChild;
    }
  }

  function isStale(marker) {
    if ("unfilled" in marker.dataset || noteOf(marker).forced) return true;
    const shows = { ...JSON.parse(marker.dataset.shows), ...noteOf(marker).typed };
    const used = [...Object.entries(JSON.parse(marker.dataset.reads)), ...Object.entries(shows)];
    return used.some(([key, then]) => JSON.stringify(then) !== JSON.stringify(valuesOf(key)));
  }

  function redraw() {
    const stale = [];
    for (const marker of document.querySelectorAll("[data-fragment]")) {
      const box = marker.parentElement;
      const due = isStale(marker) && !stale.some((outer) => outer.contains(box));
      if (box.hasAttribute("data-busy") !== due) box.toggleAttribute("data-busy", due);
      if (due) stale.push(box);
      if (due && noteOf(marker).asked !== address()) {
        remember(marker, { asked: address() });
        const request = { address: address(), at: performance.now() };
        dash_clientside.set_props({ fragment: marker.dataset.fragment, part: "request" }, { data: request });
      }
    }
  }

  let pendingRedraw;
  function sync(delay = 0) {
    document.dispatchEvent(new Event("sync"));
    clearTimeout(pendingRedraw);
    pendingRedraw = setTimeout(redraw, delay);
    const title = document.querySelector("[data-title]")?.dataset.title;
    if (title && !document.title.startsWith(title)) document.title = `${title} · RicciScope`;
  }

  function refresh(markers) {
    for (const marker of markers) remember(marker, { forced: true, asked: null });
    sync();
  }

  // A fragment that arrives may already be out of date, so look again whenever one does.
  new MutationObserver((records) => {
    const hasMarker = (node) => node.matches?.("[data-fragment], :has([data-fragment]), canvas, .main-svg");
    const arrived = (record) => record.attributeName || [...record.addedNodes].some(hasMarker);
    if (records.some(arrived)) sync();
  }).observe(document.documentElement, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-stamp", "data-mantine-color-scheme"],
  });

  // --- What changes the URL

  addEventListener("popstate", () => {
    clearTimeout(pendingWrite);
    [url, lastSlider] = [new URL(location.href), null];
    sync();
  });

  document.addEventListener("click", (event) => {
    const source = event.target.closest("[data-changes], a[href^='./']:not([target])");
    if (!source || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (source.dataset.changes) change(JSON.parse(source.dataset.changes));
    else go(new URL(source.href), null);
  });

  // Parses changes in which {"given": "value"} stands for what was chosen or clicked.
  const filled = (json, value) => JSON.parse(json, (_, part) => (part?.given ? value : part));

  const triggered = (kind) => {
    const name = dash_clientside.callback_context.triggered_id[kind];
    return [name, document.querySelector(`[data-${kind}="${CSS.escape(name)}"]`)];
  };

  window.dash_clientside ??= {};
  dash_clientside.state = {
    control(value) {
      const [key, box] = triggered("control");
      const isSearch = box?.closest(".search");
      if (!box || (isSearch && value === null)) return dash_clientside.no_update;
      const slider = box.querySelector("[role=slider]") ? key : null;
      change(filled(box.dataset.writes, value === "" ? null : (value ?? null)), slider);
      const marker = markerOf(box);
      remember(marker, { typed: { ...noteOf(marker).typed, [key]: valuesOf(key) } });
      if (isSearch) dash_clientside.set_props({ control: key }, { value: null, searchValue: "" });
      return dash_clientside.no_update;
    },
    figure(click) {
      const [point] = click?.points ?? [];
      const plot = triggered("figure")[1]?.querySelector(".js-plotly-plot");
      const trace = plot?.data[point?.curveNumber];
      const index = trace?.type === "heatmap" ? point.y : point?.pointNumber;
      const changes = Array.isArray(trace?.meta) ? trace.meta[index] : trace?.meta;
      if (changes) change(changes);
      return dash_clientside.no_update;
    },
  };

  window.dashAgGridFunctions = {
    follow({ data, event }) {
      if (data?.changes && (event.type !== "keydown" || event.key === "Enter")) change(data.changes);
    },
  };

  return { valuesOf, address, change, filled, markerOf, refresh, search: () => url.search };
})();
