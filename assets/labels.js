// Names genes as a map names towns: always large enough to read, and only where there is room.
// A name stands beside its gene, clear of edges, genes and other names; failing that, inside it.
const labels = (() => {
  const [FREE, FAINT_EDGE, EDGE, NAME] = [0, 1, 2, 3];
  const CELL = 2; // pixels
  const [FEW_GENES, FEW_EDGES, MOST_INSIDE, HUB] = [60, 120, 14, 20];
  const LEAST_ROOM = 34; // pixels for each gene; with less, only the leading ones are named
  const WAYS = Array.from({ length: 24 }, (_, n) => [Math.sin((n * Math.PI) / 12), Math.cos((n * Math.PI) / 12)]);

  // What lies on each spot of the canvas. Boxes are [left, top, right, bottom], in pixels.
  function ground(width, height) {
    const [columns, rows] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
    const spots = new Uint8Array(columns * rows);
    const cells = (box) => box.map((value, n) => Math.min(Math.max(Math.floor(value / CELL), 0), (n % 2 ? rows : columns) - 1));
    return {
      cover(box, kind) {
        const [x1, y1, x2, y2] = cells(box);
        for (let y = y1; y <= y2; y++) for (let at = y * columns + x1; at <= y * columns + x2; at++) spots[at] = Math.max(spots[at], kind);
      },
      line(from, to, kind) {
        const steps = Math.min(Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / CELL), 20_000) || 1;
        for (let step = 0; step <= steps; step++) {
          const x = (from.x + ((to.x - from.x) * step) / steps) / CELL;
          const y = (from.y + ((to.y - from.y) * step) / steps) / CELL;
          const at = Math.floor(y) * columns + Math.floor(x);
          if (x >= 0 && x < columns && y >= 0 && y < rows && spots[at] < kind) spots[at] = kind;
        }
      },
      holdsAtMost(box, kind) {
        const [x1, y1, x2, y2] = cells(box);
        for (let y = y1; y <= y2; y++) for (let at = y * columns + x1; at <= y * columns + x2; at++) if (spots[at] > kind) return false;
        return true;
      },
    };
  }

  const around = ({ x, y }, wide, tall) => [x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2];
  const within = (box, outer) => box[0] >= outer[0] && box[1] >= outer[1] && box[2] <= outer[2] && box[3] <= outer[3];
  const gapTo = (box, { at: { x, y }, radius }) =>
    Math.hypot(Math.max(box[0] - x, 0, x - box[2]), Math.max(box[1] - y, 0, y - box[3])) - radius;

  // The middles of the places around a gene, from the one that faces most away from its edges.
  function beside({ at, radius, pull }, wide, tall) {
    const crowding = ([x, y]) => x * pull.x + y * pull.y + 0.6 * Math.abs(x * y) - 0.01 * y;
    return WAYS.toSorted((a, b) => crowding(a) - crowding(b)).map(([x, y]) => {
      const toSide = (share) => Math.max(-1, Math.min(1, 2 * share));
      return { x: at.x + (radius + 4) * x + (toSide(x) * wide) / 2, y: at.y + (radius + 4) * y + (toSide(y) * tall) / 2 };
    });
  }

  function survey(cy) {
    const [land, genes] = [ground(cy.width(), cy.height()), new Map()];
    cy.nodes().forEach((node) => {
      if (node.hasClass("gone")) return;
      const radius = (node.data("size") * cy.zoom()) / 2;
      genes.set(node.id(), { node, at: node.renderedPosition(), radius, edges: 0, pull: { x: 0, y: 0 } });
    });
    const edges = cy.edges().filter((edge) => !edge.hasClass("gone"));
    edges.forEach((edge) => {
      const [from, to] = [genes.get(edge.data("source")), genes.get(edge.data("target"))];
      const faint = edge.hasClass("minor") ? !edge.hasClass("moved") : edges.length > FEW_EDGES && edge.is(".faded, .out");
      land.line(from.at, to.at, faint ? FAINT_EDGE : EDGE);
      if (edge.hasClass("minor")) return;
      for (const end of [from, to]) end.edges++;
      const length = Math.hypot(to.at.x - from.at.x, to.at.y - from.at.y) || 1;
      for (const axis of "xy") {
        from.pull[axis] += (to.at[axis] - from.at[axis]) / length;
        to.pull[axis] -= (to.at[axis] - from.at[axis]) / length;
      }
    });
    const canvas = [0, 0, cy.width(), cy.height()];
    const seen = [...genes.values()].filter(({ at }) => within(around(at, 0, 0), canvas));
    return { land, seen, canvas };
  }

  function place(cy) {
    const [{ land, seen, canvas }, frames, unit, zoom] = [survey(cy), tiles.of(cy), looks.unit(), cy.zoom()];
    for (const { left, top, width, titleHeight } of frames) land.cover([left, top, left + width, top + titleHeight - 4], NAME);
    const bounds = new Map(frames.map(({ number, left, top, width, height }) => [number, [left, top, left + width, top + height]]));
    const [bold, crowded] = [cy.nodes(looks.BOLD), seen.length > FEW_GENES];
    const rank = ({ node }) => (bold.has(node) || node.hasClass("out") ? 0 : node.hasClass("faded") ? 2 : 1);
    // Of one rank, those at which most edges of the foreground meet come first: the eye goes to them.
    const ranked = seen.map((gene) => ({ ...gene, rank: rank(gene) })).sort((a, b) => a.rank - b.rank || b.edges - a.edges || b.radius - a.radius);
    const [found, byTile] = [new Map(), Map.groupBy(seen, ({ node }) => bounds.get(node.data("tile")) ?? canvas)];
    const areaOf = ([x1, y1, x2, y2]) => (Math.min(x2, canvas[2]) - Math.max(x1, 0)) * (Math.min(y2, canvas[3]) - Math.max(y1, 0));
    const areFewKept = ranked.filter(({ rank }) => rank < 2).length <= FEW_GENES;
    let spareInside = !crowded ? Infinity : frames.length ? 0 : MOST_INSIDE;

    function name(gene) {
      const { node, at, rank } = gene;
      const limits = [canvas, bounds.get(node.data("tile")) ?? canvas];
      const room = Math.sqrt(areaOf(limits[1]) / byTile.get(limits[1]).length) / unit;
      if (rank > 0 && room < LEAST_ROOM) return;
      if (rank > 1 && found.size >= FEW_GENES) return; // more would bury the genes that the filter keeps
      const usual = unit * (!crowded ? [14, 12.5, 12] : frames.length ? [10.5, 10, 10] : [13, 11, 10.5])[rank];
      const others = seen.filter((other) => other.node !== node && Math.abs(other.at.y - at.y) < 90 * unit);
      const clear = (box, gap) => others.every((other) => gapTo(box, other) >= gap);
      const sized = (pixels) => [looks.widthOf(node.id(), pixels, bold.has(node)), pixels];
      const take = (side, middle, [wide, tall], box) => {
        land.cover(box, NAME);
        const sizes = { font: tall, halo: 2, dx: middle.x - at.x, dy: middle.y - at.y, wide: wide + 12, tall: tall + 8 };
        for (const key in sizes) sizes[key] = Math.round((10 * sizes[key]) / zoom) / 10;
        return found.set(node.id(), { side, ...sizes });
      };
      // A name that is as near to another gene as to its own could be taken for that one's.
      const outside = (most, pixels, gap, outers = limits) => {
        const [wide, tall] = sized(pixels);
        const middle = beside(gene, wide, tall).find((one) => {
          const box = around(one, wide + 2, tall + 2);
          return outers.every((outer) => within(box, outer)) && land.holdsAtMost(around(one, wide + 6, tall + 5), most) && clear(box, gap);
        });
        return middle && take("beside", middle, [wide, tall], around(middle, wide + 2, tall + 2));
      };
      const inside = (gap) => {
        const [wide, tall] = sized(usual);
        const box = around(at, wide + 14, tall + 10);
        const fits = !node.data("absent") && within(box, canvas) && land.holdsAtMost(box, EDGE) && clear(box, gap);
        return fits && take("inside", at, [wide, tall], box);
      };
      const leavesRoom = () => others.every((other) => !bold.has(other.node) || gapTo(around(at, ...sized(usual)), other) > 2 * usual);
      if (node.data("focus") && !node.data("colour") && leavesRoom() && inside(0)) return;
      if (outside(FREE, usual, crowded ? 8 : 14) || outside(FAINT_EDGE, usual, 7)) return;
      if (!crowded && outside(FAINT_EDGE, 10.5 * unit, 5)) return;
      if (rank === 0) inside(0) || outside(FAINT_EDGE, usual, 1, [canvas]) || inside(-Infinity) || outside(EDGE, usual, -Infinity, [canvas]);
      else if (gene.edges >= HUB || (rank === 1 && areFewKept)) inside(0) || inside(-5);
      else if (spareInside > 0 && inside(0)) spareInside--;
    }

    ranked.forEach(name);
    cy.batch(() =>
      cy.nodes().forEach((node) => {
        const wanted = found.get(node.id()) ?? { side: null };
        if (Object.keys(wanted).some((key) => (node.data(key) ?? null) !== wanted[key])) node.data(wanted);
      }),
    );
  }

  // For a gene without a name, which shows one while it is pointed at.
  function prepare(node) {
    const [zoom, font] = [node.cy().zoom(), (12.5 * looks.unit()) / node.cy().zoom()];
    if (!node.data("side")) node.data({ font, halo: 3 / zoom, dx: 0, dy: -node.data("size") / 2 - 0.8 * font });
  }

  return { place, prepare };
})();
