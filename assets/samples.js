// Marks the chosen sample in the table of all samples, without drawing the table again.
(() => {
  function markChosenSample(table) {
    if (!table || table.isDestroyed()) return;
    const row = table.getRowNode(state.valuesOf("sample").at(-1) ?? "");
    if (!row) table.deselectAll();
    else if (!row.isSelected()) {
      row.setSelected(true, true);
      if (row.displayed) table.ensureNodeVisible(row);
    }
  }

  Object.assign(window.dashAgGridFunctions, { markChosenSample });
  document.addEventListener("sync", () => {
    if (!document.querySelector("#sample-table .ag-row")) return;
    dash_ag_grid.getApiAsync("sample-table").then(markChosenSample);
  });
})();
