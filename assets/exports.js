// Saves a panel's table or picture. Pictures are always dark on white, as for a paper.
(() => {
  const PNG_SCALE = 3;

  function save(href, name = "") {
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }

  async function saveFile(route, panel) {
    const address = state.addressWith(JSON.parse(panel.dataset.given));
    const reply = await jobs.ask(route, { address, ...tables.narrowed(panel) });
    const href = URL.createObjectURL(await reply.blob());
    save(href, reply.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1]);
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function shape(parent, tag, attributes, text) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text ?? "";
    parent?.append(element);
    return element;
  }

  // Cytoscape draws on a canvas, so the vector picture is made here from what it shows.
  function drawingAsSvg(box) {
    const { ink, paper, gene, faded } = drawings.THEMES.light;
    const shown = drawings.canvasOf(box).elements().not(".gone");
    const bounds = shown.nodes().boundingBox();
    const unit = Math.max(1, bounds.w / 900);
    const [x, y] = [bounds.x1 - 20 * unit, bounds.y1 - 20 * unit];
    const [width, height] = [Math.max(bounds.w + 40 * unit, 520), bounds.h + 130 * unit];
    const svg = shape(null, "svg", {
      viewBox: `${x} ${y} ${width} ${height}`,
      width: Math.round(width / unit),
      height: Math.round(height / unit),
      "font-family": "Inter, Arial, sans-serif",
      fill: ink,
    });
    shape(svg, "rect", { x, y, width, height, fill: paper });
    shown.edges().forEach((edge) => {
      const [from, to] = [edge.source().position(), edge.target().position()];
      const ends = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
      if (edge.is(".chosen, .path, .dampened")) {
        shape(svg, "line", { ...ends, stroke: drawings.MARK, "stroke-width": 10, opacity: 0.45 });
      }
      shape(svg, "line", {
        ...ends,
        stroke: edge.style("line-color"),
        opacity: edge.style("opacity"),
        "stroke-width": edge.width(),
        "stroke-dasharray": edge.style("line-style") === "dashed" ? "6 4" : "none",
      });
    });
    shown.nodes().forEach((node) => {
      const { x: cx, y: cy } = node.position();
      const [r, out] = [node.width() / 2, node.hasClass("out")];
      if (node.data("absent")) {
        const points = [cx, cy - r, cx + r, cy, cx, cy + r, cx - r, cy].join(" ");
        return void shape(svg, "polygon", { points, fill: paper, stroke: gene, "stroke-width": 1.5 });
      }
      shape(svg, "circle", {
        cx, cy, r,
        fill: out ? paper : node.hasClass("faded") ? faded : node.style("background-color"),
        stroke: out ? ink : paper,
        "stroke-dasharray": out ? "3 2" : "none",
      });
    });
    shown.nodes("[?side]").forEach((node) => {
      const [at, r, size] = [node.position(), node.width() / 2 + 2, node.data("font")];
      const [dx, dy, anchor] = {
        below: [0, r + 0.85 * size, "middle"],
        above: [0, -r - 0.15 * size, "middle"],
        right: [r, 0.35 * size, "start"],
        left: [-r, 0.35 * size, "end"],
      }[node.data("side")];
      const font = { "font-size": size, "font-weight": node.style("font-weight"), "font-style": node.style("font-style") };
      shape(svg, "text", { x: at.x + dx, y: at.y + dy, "text-anchor": anchor, ...font }, node.id());
    });
    const foot = shape(svg, "g", {
      transform: `translate(${x + 20 * unit} ${y + height - 76 * unit}) scale(${unit})`,
      "font-size": 12,
    });
    const key = box.querySelector("[data-legend]");
    if (key) addLegend(foot, JSON.parse(key.dataset.legend));
    shape(foot, "text", { y: 60 }, box.dataset.about);
    const remarks = box.closest(".panel").querySelectorAll(".cut, .legend.absent, .drawing .watermark");
    remarks.forEach(({ textContent }, n) =>
      shape(foot, "text", { x: width / unit - 40, y: 36 - 18 * n, "text-anchor": "end" }, textContent),
    );
    return svg;
  }

  function addLegend(parent, { title, colours, ends }) {
    shape(parent, "text", { "font-weight": "bold" }, title);
    if (!ends) {
      return Object.entries(colours).forEach(([name, fill], n) => {
        shape(parent, "circle", { cx: 6 + 150 * n, cy: 16, r: 6, fill });
        shape(parent, "text", { x: 17 + 150 * n, y: 20 }, name);
      });
    }
    const ramp = shape(parent, "linearGradient", { id: "ramp" });
    colours.forEach((colour, n) =>
      shape(ramp, "stop", { offset: n / (colours.length - 1), "stop-color": colour }),
    );
    shape(parent, "rect", { y: 8, width: 240, height: 10, fill: "url(#ramp)" });
    ["start", "middle", "end"].forEach((anchor, n) =>
      shape(parent, "text", { x: 120 * n, y: 36, "text-anchor": anchor }, ends[n]),
    );
  }

  async function drawingAs(format, box) {
    const text = new XMLSerializer().serializeToString(drawingAsSvg(box));
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
    if (format === "svg") return image.src;
    await image.decode();
    const size = { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    return canvas.toDataURL("image/png");
  }

  function plotAs(format, plot) {
    const layout = { ...plot.layout, paper_bgcolor: "white" };
    const size = { width: Math.max(plot.clientWidth, 560), height: Math.max(plot.clientHeight, 380) };
    const scale = format === "png" ? PNG_SCALE : 1;
    return Plotly.toImage({ data: plot.data, layout }, { format, scale, ...size });
  }

  document.addEventListener("click", async ({ target }) => {
    for (const menu of document.querySelectorAll("details.menu[open]")) {
      if (!menu.firstElementChild.contains(target)) menu.open = false;
    }
    const { download, picture } = target.closest("[data-download], [data-picture]")?.dataset ?? {};
    const panel = target.closest("[data-file]");
    if (download) saveFile(download, panel).catch((error) => state.say(error.message));
    if (!picture) return;
    const source = panel.querySelector("[data-drawing], .js-plotly-plot");
    const render = source?.matches("[data-drawing]") ? drawingAs : plotAs;
    if (source) save(await render(picture, source), `${panel.dataset.file}.${picture}`);
  });
})();
