// How a drawing's genes and edges look. Whatever its colour, an edge that the filter keeps is a
// solid line, and one that it removes is a thin broken one.
const looks = (() => {
  const THEMES = {
    light: { ink: "#212529", muted: "#69727d", paper: "#ffffff", gene: "#7d8793", faded: "#d5dae0", accent: "#087f5b", removed: 0.7 },
    dark: { ink: "#e9ecef", muted: "#9aa3ad", paper: "#1f2226", gene: "#9aa3ad", faded: "#474e57", accent: "#2fc79b", removed: 1 },
  };
  const MARK = { colour: "#f59f00", opacity: 0.45 };
  const FONT = "Inter, system-ui, sans-serif";
  const BASELINE = 0.36; // below the middle of a line of capitals, in its size
  const BOLD = "[?focus], .chosen, .path";

  const sheet = ({ ink, muted, paper, gene, faded, accent, removed }) => ({
    node: {
      width: "data(size)",
      height: "data(size)",
      "background-color": gene,
      "border-width": 1.5,
      "border-color": paper,
      color: ink,
      "font-family": FONT,
      "text-valign": "center",
      "text-outline-color": paper,
      "text-events": "yes",
    },
    edge: { "curve-style": "haystack", width: 3.5, "line-color": "#b4b8bf", "z-index": 2 },
    "node[font]": {
      "font-size": "data(font)",
      "text-outline-width": "data(halo)",
      "text-margin-x": "data(dx)",
      "text-margin-y": "data(dy)",
    },
    "node[?side], node.hovered": { label: "data(id)", "z-index": 1 },
    "node[?focus]": { "background-color": accent },
    "node[?colour]": { "background-color": "data(colour)" },
    "edge[?colour]": { "line-color": "data(colour)" },
    "node.faded": { "background-color": faded, color: muted },
    "edge.aside": { opacity: 0.75, width: 2.2 },
    "edge.minor": { opacity: 0.14, width: 1.4, "z-index": 0 },
    "edge.faded": { "z-index": 1, opacity: removed, width: 1.2, "line-style": "dashed", "line-dash-pattern": [3, 4] },
    "edge.faded.minor": { opacity: 0.1 },
    "edge.minor.lit, edge.minor.beside, edge.minor.moved, edge.minor.chosen, edge.minor.path, edge.minor.dampened": { opacity: 1, "z-index": 3 },
    "edge.minor.lit, edge.minor.beside": { width: 2.2 },
    "edge.minor.moved, edge.minor.chosen, edge.minor.path, edge.minor.dampened": { width: 3.5 },
    "edge[?width]": { width: "data(width)" }, // it says something, in the background too
    "edge.faded[level]": { width: 1.2 },
    "edge.tiled": { events: "no" }, // so that a click reaches the tile
    // A gene with no room beside it has its name inside it.
    "node[side = 'inside']": {
      shape: "round-rectangle",
      width: "data(wide)",
      height: "data(tall)",
      "background-color": paper,
      "border-color": gene,
      "border-width": "data(halo)",
      "text-outline-width": 0,
    },
    "node[side = 'inside'].faded": { "border-color": faded },
    "node[side = 'inside'][?focus][!colour]": { "background-color": accent, "border-color": accent, color: paper },
    "node[side = 'inside'][?colour]": { "border-color": "data(colour)" },
    "node.out, node.out[side][?focus][!colour]": { "background-color": paper, "border-color": ink, "border-style": "dashed", color: ink },
    "node[?absent], node[?absent][side][?focus][!colour]": {
      shape: "diamond",
      "background-color": paper,
      "border-color": gene,
      "font-style": "italic",
    },
    "edge.out": { opacity: 0.9, width: 1.2, "line-style": "dashed", "line-dash-pattern": [3, 4] },
    "edge.dampened": { "line-style": "dashed", "line-dash-pattern": [8, 4] },
    ".gone": { visibility: "hidden" },
    ".chosen, .path, .dampened": { "underlay-opacity": MARK.opacity, "underlay-padding": 6 },
    "node.chosen[side != 'inside'], node.path[side != 'inside']": { "underlay-padding": 8 },
    [BOLD]: { "font-weight": "bold", "z-index": 2 },
    "node.hovered": { "z-index": 3 },
    "edge.hovered": { width: 5, opacity: 1 },
  });

  const of = (theme) => Object.entries(sheet(THEMES[theme])).map(([selector, style]) => ({ selector, style }));

  const theme = () => document.documentElement.dataset.mantineColorScheme ?? "light";

  // Text and margins grow with the page's own type, as on a projector.
  const unit = () => Math.max(1, parseFloat(getComputedStyle(document.documentElement).fontSize) / 16);

  const ruler = document.createElement("canvas").getContext("2d");
  function widthOf(text, pixels, bold) {
    ruler.font = `${bold ? "bold " : ""}${pixels}px ${FONT}`;
    return ruler.measureText(text).width;
  }

  return { of, theme, unit, widthOf, THEMES, MARK, BOLD, FONT, BASELINE };
})();
