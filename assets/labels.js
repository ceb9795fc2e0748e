// Names genes as a map names towns: always large enough to read, and only where there is room.
const labels = (() => {
  const LEADING = "[?focus], .chosen, .path, .out";

  function place(cy) {
    const unit = Math.max(1, parseFloat(getComputedStyle(document.documentElement).fontSize) / 16);
    const nodes = cy.nodes().not(".gone");
    const leading = nodes.filter(LEADING);
    const bySize = (some) => some.sort((a, b) => b.width() - a.width());
    const [plain, faded] = [nodes.not(leading).not(".faded"), nodes.not(leading).filter(".faded")];
    const taken = [];
    const isFree = ([x1, y1, x2, y2], gap) =>
      !taken.some((box) => box[0] < x2 + gap && x1 - gap < box[2] && box[1] < y2 + gap && y1 - gap < box[3]);

    function name(node, pixels, crowded) {
      const size = Math.round(Math.max(pixels + 3, (pixels * unit) / cy.zoom()));
      const [{ x, y }, r] = [node.position(), node.width() / 2];
      const wide = 0.66 * size * node.id().length;
      const sides = {
        below: [x - wide / 2, y + r, x + wide / 2, y + r + size],
        above: [x - wide / 2, y - r - size, x + wide / 2, y - r],
        right: [x + r, y - size / 2, x + r + wide, y + size / 2],
        left: [x - r - wide, y - size / 2, x - r, y + size / 2],
      };
      // Many names keep their distance, or they would hide the drawing.
      const gap = crowded && cy.zoom() < 0.75 ? 1.5 * size : 0;
      const side = Object.keys(sides).find((one) => isFree(sides[one], gap)) ?? null;
      if (side) taken.push(sides[side]);
      if (node.data("side") !== side || node.data("font") !== size) node.data({ side, font: size });
    }

    cy.batch(() => {
      for (const [some, pixels] of [[leading, 13], [plain, 11], [faded, 10.5]]) {
        bySize(some).forEach((node) => name(node, pixels, some.length > 60));
      }
    });
  }

  // Once the view has come to rest, so that a drag or a zoom stays smooth.
  const timers = new WeakMap();
  function placeSoon(cy) {
    clearTimeout(timers.get(cy));
    timers.set(cy, setTimeout(() => cy.destroyed() || place(cy), 250));
  }

  return { place, placeSoon };
})();
