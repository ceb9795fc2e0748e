// Fills, filters and paints the Cytoscape drawings, straight on the canvas: only the elements
// whose look changes are touched, so a slider's move shows in the next frame.
const drawings = (() => {
  const CLASSES = ["chosen", "path", "out", "dampened", "moved"];
  const REST_MS = 200;
  // By drawing: its elements as the server sent them, and the theme, threshold and paints that it
  // shows. Not in Cytoscape's own scratch pad, since writing to that restyles everything.
  const notes = new WeakMap();

  const canvasOf = (box) => box.querySelector(".canvas")?._cyreg?.cy;
  const boxOf = (cy) => cy.container().closest("[data-drawing]");
  const threshold = () => Number(state.value("threshold") ?? 0); // 0 on a page that has none

  const records = (columns) =>
    Object.values(columns)[0].map((_, row) => {
      const record = {};
      for (const name in columns) record[name] = columns[name][row];
      return record;
    });

  function load(cy, note, { genes, edges, tiles }) {
    const links = records(edges).map((edge) => {
      const [source, target] = [genes.id[edge.source], genes.id[edge.target]];
      return { ...edge, id: `${source}~${target}`, source, target };
    });
    const sent = [...records(genes), ...links];
    cy.elements().remove();
    const added = cy.add(sent.map((data) => ({ data: { ...data } })));
    const parts = new Map(sent.map((data) => [data.id, { sent: data, now: { ...data }, is: {} }]));
    added.forEach((element) => void (parts.get(element.id()).element = element));
    for (const { id, source, target } of links) parts.get(id).ends = [parts.get(source), parts.get(target)];
    Object.assign(note, { parts: [...parts.values()], tiles, marked: {} });
  }

  // Whether a gene has come or gone.
  function filter({ parts, level }, mode) {
    let changed = false;
    const set = ({ is, element, ends }, name, wanted) => {
      if (Boolean(is[name]) === wanted) return;
      element.toggleClass(name, (is[name] = wanted));
      changed ||= name === "gone" && !ends;
    };
    const fails = ({ now }) => (now.level ?? Infinity) < level;
    for (const part of parts) {
      // An edge can pass the filter, and yet no longer hang together with the focus genes.
      const [removed, stranded] = [fails(part), Boolean(part.ends?.some(fails))];
      if (mode === "fade") {
        set(part, "faded", removed);
        set(part, "aside", stranded && !removed);
      } else set(part, "gone", removed || stranded);
    }
    return changed;
  }

  function paint(cy, note) {
    const paints = JSON.parse(`[${note.paints}]`);
    for (const name of ["colour", "width", "level"]) {
      const values = new Map(paints.flatMap((one) => Object.entries(one[name] ?? {})));
      for (const { sent, now, element } of note.parts) {
        const value = values.get(sent.id) ?? sent[name] ?? null;
        if ((now[name] ?? null) !== value) element.data(name, (now[name] = value));
      }
    }
    const named = (ids) => cy.collection(ids.flatMap((id) => cy.getElementById(id).toArray()));
    const wanted = Object.fromEntries(CLASSES.map((name) => [name, named(paints.flatMap((one) => one.classes[name] ?? []))]));
    wanted.lit = wanted.chosen.nodes().connectedEdges();
    for (const [name, elements] of Object.entries(wanted)) {
      note.marked[name]?.difference(elements).removeClass(name);
      note.marked[name] = elements.addClass(name);
    }
  }

  function fit(cy) {
    const note = notes.get(cy);
    if (!note.parts || !cy.width() || !cy.height()) return;
    note.unfit = false;
    fitting.fit(cy, note.parts.filter(({ ends }) => !ends), note.tiles);
    labels.place(cy);
  }

  // Once the view has come to rest, so that a slider, a drag or a zoom stays smooth.
  function tidySoon(cy) {
    const [note, box] = [notes.get(cy), boxOf(cy)];
    clearTimeout(note.timer);
    box.toggleAttribute("data-moving", true);
    note.timer = setTimeout(() => {
      if (!cy.destroyed()) note.unfit ? fit(cy) : labels.place(cy);
      box.toggleAttribute("data-moving", false);
    }, REST_MS);
  }

  function adopt(cy) {
    notes.set(cy, {});
    // The component would tell Dash of each of these, and Dash then checks the whole page.
    for (const kind of ["node", "edge"]) cy.off("tap mouseover mouseout remove", kind);
    cy.off("add remove dragfree viewport resize tapstart");
    painter.takeOver(cy);

    cy.on("tap", ({ target, renderedPosition }) => {
      if (target === cy) return void tiles.at(cy, renderedPosition)?.click();
      const clicks = JSON.parse(boxOf(cy).dataset.clicks);
      state.change(state.filled(clicks[target.isNode() ? "node" : "edge"], target.id()));
    });
    cy.on("mouseover mouseout", "node, edge", ({ target, type }) => {
      const over = type === "mouseover";
      cy.batch(() => {
        if (over && target.isNode()) labels.prepare(target);
        target.toggleClass("hovered", over).connectedEdges().toggleClass("beside", over);
      });
      cy.container().style.cursor = over ? "pointer" : "";
    });
    cy.on("viewport", () => tiles.follow(cy));
    cy.on("scrollzoom pinchzoom dragpan dragfree", () => tidySoon(cy));
    let size = [cy.width(), cy.height()].join();
    const resized = new ResizeObserver(() => {
      if (cy.destroyed()) return resized.disconnect();
      const { clientWidth, clientHeight } = cy.container();
      if (size !== (size = [clientWidth, clientHeight].join())) fit(cy.resize());
    });
    resized.observe(cy.container());
  }

  function update(box) {
    const cy = canvasOf(box);
    if (!cy) return;
    if (!notes.has(cy)) adopt(cy);
    const [note, { drawing, version, mode }] = [notes.get(cy), box.dataset];
    const theme = looks.theme();
    const paints = [...document.querySelectorAll(`[data-paints="${drawing}"]`)].map((one) => one.dataset.paint).join();
    const before = { ...note };
    Object.assign(note, { version, theme, paints, level: threshold() });
    const fresh = version !== before.version;
    const repainted = fresh || paints !== before.paints;
    if (theme !== before.theme) cy.style(looks.of(theme));
    if (!repainted && note.level === before.level) return;
    cy.batch(() => {
      if (fresh) load(cy, note, JSON.parse(box.dataset.elements));
      if (repainted) paint(cy, note);
      if (filter(note, mode)) note.unfit = true;
    });
    fresh ? fit(cy) : tidySoon(cy);
  }

  document.addEventListener("sync", () => document.querySelectorAll("[data-drawing]").forEach(update));
  document.addEventListener("click", ({ target }) => {
    const box = target.closest("[data-fit]")?.closest("[data-drawing]");
    if (box) fit(canvasOf(box));
  });
  // Cytoscape remembers where its canvas is, and would miss after a change of height above it.
  for (const type of ["pointermove", "pointerdown"]) {
    const forget = ({ target }) => target.closest?.(".canvas")?._cyreg?.cy.renderer().invalidateContainerClientCoordsCache();
    document.addEventListener(type, forget, true);
  }

  return { canvasOf, threshold };
})();
