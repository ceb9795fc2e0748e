// What grids do in the browser: follow clicks, hold links, mark the chosen row, tell their filters.
const tables = (() => {
  window.dashAgGridFunctions = {
    follow({ data, event }) {
      if (data?.changes && (event.type !== "keydown" || event.key === "Enter")) state.change(data.changes);
    },
    sayFiltered({ api }, name) {
      const [box, left] = [document.querySelector(`[data-grid="${name}"]`), api.getDisplayedRowCount()];
      const said = `This table's own filter leaves ${left.toLocaleString("en")}. Only its export follows it.`;
      api.isAnyFilterPresent() ? (box.dataset.filtered = said) : delete box.dataset.filtered;
    },
    unsignedZero: (text) => text.replace(/^[+−-](?=[0.%]+$)/, ""),
    isChosen: (row, key) => Boolean(key) && row?.changes?.[key] === state.value(key),
  };

  // Links are given by their text: an address on another site, or changes.
  window.dashAgGridComponentFunctions = {
    Links: ({ value }) =>
      Object.entries(value ?? {}).map(([text, to]) => {
        const inward = { href: "./", "data-changes": JSON.stringify(to) };
        const way = typeof to === "string" ? { href: to, target: "_blank", rel: "noreferrer" } : inward;
        return React.createElement("a", { key: text, className: "cell-link", ...way }, text);
      }),
  };

  // A column needs its values and its heading's longest word. Long text is the first to give way.
  const PADDING = 16;
  const [LEAST_OF_LONG, MOST_OF_NAME] = [7.5, 13]; // ems
  const pen = new OffscreenCanvas(0, 0).getContext("2d");
  const widest = (texts) => Math.ceil(Math.max(0, ...texts.map((text) => pen.measureText(text).width))) + PADDING;
  const total = (columns, width) => columns.reduce((sum, column) => sum + column[width], 0);

  function widthsOf(keys, { fontSize, fontFamily }, room) {
    const em = parseFloat(fontSize);
    pen.font = `500 ${fontSize} ${fontFamily}`;
    const columns = keys.map((key, at) => {
      const { headerName, context: { texts, wide, whole, indent = 0 } } = key.getColDef();
      const most = whole ? Infinity : wide ? LEAST_OF_LONG * em : Math.max(MOST_OF_NAME * em, at ? 0 : room / 3);
      const needs = Math.max(Math.min(widest(texts), most), widest(headerName.split(/ |(?<=[–-])/)), 3 * em);
      const wants = Math.max(Math.min(widest(texts), MOST_OF_NAME * em), widest([headerName]) / 1.6 + em);
      return { key, needs: needs + indent, wants: wants + indent, uses: widest(texts) + indent };
    });
    pen.font = `500 ${0.9 * em}px ${fontFamily}`;
    for (const source of new Set(keys.map((key) => key.getOriginalParent()))) {
      const under = columns.filter(({ key }) => key.getOriginalParent() === source);
      const lacking = widest(source?.getColGroupDef()?.context?.texts ?? []) - total(under, "needs");
      for (const column of under) column.needs += Math.ceil(Math.max(0, lacking) / under.length);
    }
    return columns;
  }

  async function shareWidth(box) {
    const grid = await dash_ag_grid.getApiAsync(box.dataset.grid).catch(() => null);
    if (!grid || grid.isDestroyed() || !box.isConnected) return;
    const scrollBar = box.querySelector(".ag-body-vertical-scroll:not(.ag-scrollbar-invisible)")?.offsetWidth ?? 0;
    const [room, style] = [box.clientWidth - scrollBar - 2, getComputedStyle(box.querySelector(".ag-root-wrapper"))];
    const columns = widthsOf(grid.getColumns(), style, room);
    // Each gets what it needs; then, as far as there is room, what it wants, its longest text, and more.
    for (const column of columns) column.has = column.needs;
    for (const aim of ["wants", "uses", null]) {
      const lacks = columns.map((column) => (aim ? Math.max(0, column[aim] - column.has) : room));
      const share = Math.min(1, Math.max(0, room - total(columns, "has")) / (lacks.reduce((a, b) => a + b) || 1));
      columns.forEach((column, at) => (column.has += share * lacks[at]));
    }
    grid.setColumnWidths(columns.map(({ key, has }) => ({ key, newWidth: Math.floor(has) })));
    // Where the columns must scroll, the rows' names stay in sight.
    grid.setColumnsPinned([columns[0].key], total(columns, "needs") > room && columns[0].needs < room / 2 ? "left" : null);
    box.dataset.fitted = box.clientWidth;
  }
  const resized = new ResizeObserver((entries) => {
    for (const { target } of entries) target.isConnected ? shareWidth(target) : resized.unobserve(target);
  });
  document.addEventListener("sync", () => document.querySelectorAll("[data-grid]").forEach((box) => resized.observe(box)));

  // Without drawing the table again, so that it keeps its order and filters.
  const marked = new WeakMap();
  document.addEventListener("sync", async () => {
    for (const { dataset } of document.querySelectorAll("[data-grid]:not([data-chosen=''])")) {
      const grid = await dash_ag_grid.getApiAsync(dataset.grid).catch(() => null);
      if (!grid || grid.isDestroyed() || marked.get(grid) === state.value(dataset.chosen)) continue;
      marked.set(grid, state.value(dataset.chosen));
      grid.redrawRows();
      grid.forEachNodeAfterFilter((row) => {
        if (dashAgGridFunctions.isChosen(row.data, dataset.chosen)) grid.ensureNodeVisible(row);
      });
    }
  });

  // The rows that the filters of a panel's grid have left, if it has any in force.
  function narrowed(panel) {
    const box = panel?.querySelector("[data-grid]");
    const grid = box && dash_ag_grid.getApi(box.dataset.grid);
    if (!grid?.isAnyFilterPresent()) return {};
    const rows = [];
    grid.forEachNodeAfterFilter(({ data }) => rows.push(data.name));
    return { rows, filters: Object.keys(grid.getFilterModel()).map((id) => grid.getColumnDef(id).headerName) };
  }

  return { narrowed };
})();
