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
