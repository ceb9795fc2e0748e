// Sends files and edits to the server.
(() => {
  // XMLHttpRequest, since fetch does not report an upload's progress.
  function post(address, file, onProgress) {
    return new Promise((resolve, reject) => {
      const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
      request.open("POST", address);
      request.setRequestHeader("Content-Type", "application/octet-stream");
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      request.onerror = () => reject(new Error("RicciScope is not answering."));
      request.onload = () => {
        if (request.status === 200) resolve(request.response);
        else reject(new Error(request.response?.message ?? request.statusText));
      };
      request.send(file);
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

  async function edit(button) {
    // A field tells the address what it holds a moment after it is left, which may be too late.
    const typed = lastTyped?.isConnected && { [lastTyped.closest("[data-control]").dataset.control]: lastTyped.value };
    const address = state.addressWith({ ...typed, ...JSON.parse(button.dataset.given) });
    const problem = button.nextElementSibling;
    [button.disabled, problem.textContent] = [true, ""];
    try {
      const reply = await jobs.ask(`edit/${button.dataset.edit}`, { address });
      const { "!": said, ...changes } = (await reply.json()).changes;
      state.change(changes);
      if (said) state.say(said);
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
