// Sends files and edits to the server.
(() => {
  const NO_ANSWER = "RicciScope is not answering.";

  // XMLHttpRequest, since fetch does not report an upload's progress.
  function post(address, body, onProgress) {
    return new Promise((resolve, reject) => {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
      request.open("POST", address);
      request.setRequestHeader("Content-Type", body instanceof File ? "application/octet-stream" : "application/json");
      request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
      request.onerror = () => reject(new Error(NO_ANSWER));
      request.onload = () => {
        if (request.status === 200) resolve(request.response);
        else reject(new Error(request.response?.message ?? request.statusText));
      };
      request.send(body);
    });
  }

  async function upload(target, files) {
    const status = target.querySelector("[role=status]");
    const say = (text) => (status.firstChild.nodeValue = text); // React keeps hold of this node
    const tickets = [];
    try {
      for (const file of JSON.parse(target.dataset.several) ? files : files.slice(0, 1)) {
        const show = (share) => say(`${file.name}: ${Math.floor(100 * share)}%`);
        tickets.push((await post(`upload?name=${encodeURIComponent(file.name)}`, file, show)).ticket);
      }
      if (tickets.length) state.change({ [target.dataset.upload]: tickets });
    } catch (error) {
      say(error.message);
    }
  }

  let lastTyped;
  document.addEventListener("input", ({ target }) => {
    if (target.matches(".mantine-TextInput-input")) lastTyped = target;
  });

  function confirm(text) {
    const box = Object.assign(document.getElementById("said"), { textContent: text });
    setTimeout(() => (box.textContent = ""), 6000);
  }

  async function edit(button) {
    const address = new URL(state.address(), location.href);
    // A field tells the address what it holds a moment after it is left, which may be too late.
    if (lastTyped?.isConnected) {
      address.searchParams.set(lastTyped.closest("[data-control]").dataset.control, lastTyped.value);
    }
    for (const pair of Object.entries(JSON.parse(button.dataset.given))) address.searchParams.set(...pair);
    const problem = button.nextElementSibling;
    [button.disabled, problem.textContent] = [true, ""];
    try {
      const body = JSON.stringify({ address: state.valuesOf("/")[0] + address.search });
      const { "!": said, ...changes } = (await post(`edit/${button.dataset.edit}`, body)).changes;
      state.change(changes);
      if (said) confirm(said);
      state.refresh(document.querySelectorAll("[data-fragment]"));
    } catch (error) {
      problem.textContent = error.message;
    }
    button.disabled = false;
  }

  document.addEventListener("click", (event) => {
    const target = event.target.closest("[data-upload], [data-edit]");
    if (target?.dataset.edit) edit(target);
    if (!target?.dataset.upload) return;
    const multiple = JSON.parse(target.dataset.several);
    const picker = Object.assign(document.createElement("input"), { type: "file", multiple });
    picker.onchange = () => upload(target, [...picker.files]);
    picker.click();
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault(); // or the browser would leave the page to show the file
    const target = event.target.closest("[data-upload]");
    if (target) upload(target, [...event.dataTransfer.files]);
  });
})();
