// A drawing's vector picture, with its key and its study.
const drawingPicture = (() => {
  const [MARGIN, FOOT] = [20, 92];

  function shape(parent, tag, attributes, text) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text ?? "";
    parent?.append(element);
    return element;
  }

  const stroked = ({ colour, width, dashes }) => ({ stroke: colour, "stroke-width": width, "stroke-dasharray": dashes.join(" ") || "none" });

  function addEdge(parent, edge) {
    const [{ x: x1, y: y1 }, { x: x2, y: y2 }] = edge.ends;
    const add = (line) => shape(parent, "line", { x1, y1, x2, y2, opacity: line.opacity, ...stroked(line) });
    if (edge.mark) add({ ...looks.MARK, width: 2 * edge.mark, dashes: [] });
    add(edge);
  }

  function addGene(parent, gene) {
    const { at, fill, border, mark, name } = gene;
    if (mark) shape(parent, "path", { d: shapes.outline(gene, mark), fill: looks.MARK.colour, opacity: looks.MARK.opacity });
    shape(parent, "path", { d: shapes.outline(gene), fill, ...stroked(border) });
    if (!name) return;
    const font = { fill: name.colour, "font-size": name.size, "font-weight": name.weight, "font-style": name.slant };
    shape(parent, "text", { x: at.x + name.dx, y: at.y + name.dy + looks.BASELINE * name.size, "text-anchor": "middle", ...font }, name.text);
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
    colours.forEach((colour, n) => shape(ramp, "stop", { offset: n / (colours.length - 1), "stop-color": colour }));
    shape(parent, "rect", { y: 8, width: 240, height: 10, fill: "url(#ramp)" });
    ["start", "middle", "end"].forEach((anchor, n) =>
      shape(parent, "text", { x: 120 * n, y: 36, "text-anchor": anchor }, ends[n]),
    );
  }

  function addFoot(svg, box, top, right) {
    const foot = shape(svg, "g", { transform: `translate(0 ${top})`, "font-size": 12 });
    const key = box.querySelector("[data-legend]");
    if (key) addLegend(foot, JSON.parse(key.dataset.legend));
    shape(foot, "text", { y: 60 }, box.dataset.about);
    const remarks = [...box.closest(".panel").querySelectorAll(".cut, .drawing :is(.absent, .watermark)")];
    const lines = [...box.querySelectorAll("[data-line]")].map(({ dataset }) => dataset.line).join("; ");
    [lines, ...remarks.map(({ textContent }) => textContent)].filter(Boolean).forEach((text, n) =>
      shape(foot, "text", { x: right, y: 16 * n, "text-anchor": "end" }, text),
    );
  }

  // Always dark on white, as for a paper.
  function asSvg(box) {
    const [cy, { ink, paper }] = [drawings.canvasOf(box), looks.THEMES.light];
    const [wide, tall] = [cy.width(), cy.height()];
    const [x, y, width, height] = [-MARGIN, -MARGIN, Math.max(wide, 640) + 2 * MARGIN, tall + FOOT + 2 * MARGIN];
    const svg = shape(null, "svg", { viewBox: [x, y, width, height].join(" "), width, height, "font-family": "Inter, Arial, sans-serif", fill: ink });
    shape(svg, "rect", { x, y, width, height, fill: paper });
    const frames = tiles.of(cy);
    for (const frame of frames) {
      shape(svg, "rect", { x: frame.left, y: frame.top, width: frame.width, height: frame.height, rx: 6, fill: "#f4f5f7" });
    }
    cy.style(looks.of("light"));
    const view = shape(svg, "g", { transform: `translate(${cy.pan().x} ${cy.pan().y}) scale(${cy.zoom()})` });
    for (const edge of shapes.of(cy.edges())) addEdge(view, edge);
    for (const gene of shapes.of(cy.nodes())) addGene(view, gene);
    cy.style(looks.of(looks.theme()));
    for (const { left, top, font, text, titleHeight } of frames) {
      shape(svg, "text", { x: left + 6, y: top + 0.72 * titleHeight, "font-size": font, "font-weight": "bold" }, text);
    }
    shape(svg, "rect", { x, y: tall, width, height, fill: paper }); // over what a zoom has pushed down here
    addFoot(svg, box, tall + 28, width - 2 * MARGIN);
    return svg;
  }

  return { asSvg };
})();
