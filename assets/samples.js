// Marks the chosen sample in the table of all samples, without drawing the table again.
(() => {
  const ID = "sample-table";
  const chosen = () => state.valuesOf("sample").at(-1) ?? "";
  window.dashAgGridFunctions.isChosenSample = (sample) => sample === chosen();
  let marked = {};

  function mark() {
    const body = document.querySelector(`#${ID} .ag-row`)?.parentElement;
    const sample = chosen();
    if (!body || (body === marked.body && sample === marked.sample)) return;
    marked = { body, sample };
    dash_ag_grid.getApiAsync(ID).then((table) => {
      const row = table.getRowNode(sample);
      table.redrawRows();
      if (row?.displayed) table.ensureNodeVisible(row);
    });
  }

  document.addEventListener("sync", mark);
  new MutationObserver(mark).observe(document.documentElement, { subtree: true, childList: true });
})();
