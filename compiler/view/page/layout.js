// Lays out a directed graph in rows, from top to bottom.

const [boxHeight, rowGap, columnGap] = [42, 30, 16];

/** Each box gets a row below its sources. One without any sits just above its first user. */
function assignRows(boxes, edges) {
  for (const box of boxes) Object.assign(box, { row: 0, before: [], after: [] });
  for (const { upper, lower } of edges) {
    lower.before.push(upper);
    upper.after.push(lower);
  }
  for (const box of boxes) box.row = most(box.before, (source) => source.row + 1);
  for (const box of boxes)
    if (box.before.length === 0 && box.after.length > 0)
      box.row = box.after.reduce((row, user) => Math.min(row, user.row - 1), Infinity);
}

/** A long edge passes each row at a point of its own, which all edges from one box share. */
function threadEdges(boxes, edges) {
  const rows = Array.from({ length: most(boxes, (box) => box.row + 1) }, () => []);
  const add = (point) => {
    rows[point.row].push(Object.assign(point, { above: new Set(), below: new Set() }));
    return point;
  };
  for (const box of boxes) add(box).trail = [];
  for (const edge of edges) {
    const { upper, lower } = edge;
    for (let row = upper.row + upper.trail.length + 1; row < lower.row; row++)
      upper.trail.push(add({ row, width: 0 }));
    edge.points = [upper, ...upper.trail.slice(0, lower.row - upper.row - 1), lower];
    edge.points.slice(1).forEach((point, i) => {
      point.above.add(edge.points[i]);
      edge.points[i].below.add(point);
    });
  }
  return rows;
}

/** Puts a row's points as near to their wishes as they fit: those that collide move as one. */
function settle(row) {
  row.sort((a, b) => a.wish - b.wish);
  const clumps = [];
  let offset = 0;
  for (const point of row) {
    point.offset = offset + point.width / 2;
    offset += point.width + columnGap;
    let clump = { points: [point], shift: point.wish - point.offset };
    while (clumps.length > 0 && clumps.at(-1).shift > clump.shift) {
      const points = [...clumps.pop().points, ...clump.points];
      clump = { points, shift: sum(points, (p) => p.wish - p.offset) / points.length };
    }
    clumps.push(clump);
  }
  for (const { points, shift } of clumps) for (const point of points) point.x = point.offset + shift;
}

/**
 * Gives each box the `x` of its middle and the `y` of its top, and each edge a `path`. Boxes have a
 * `width`. An edge goes `from` one `to` another, and `isBack` if that is against their order.
 */
function layOut(boxes, edges) {
  const positions = new Map(boxes.map((box, position) => [box, position]));
  for (const edge of edges) {
    edge.isBack = positions.get(edge.from) > positions.get(edge.to);
    [edge.upper, edge.lower] = edge.isBack ? [edge.to, edge.from] : [edge.from, edge.to];
  }
  assignRows(boxes, edges);
  const rows = threadEdges(boxes, edges);
  const points = rows.flat();
  for (const point of points) point.x = 0;
  for (const side of ["above", "below", "above", "below", "above", "below"]) {
    for (const row of side === "above" ? rows : [...rows].reverse()) {
      for (const point of row) {
        const near = [...point[side]];
        point.wish = near.length > 0 ? sum(near, (other) => other.x) / near.length : point.x;
      }
      settle(row);
    }
  }

  const left = points.reduce((x, point) => Math.min(x, point.x - point.width / 2), Infinity);
  for (const point of points) {
    point.x += columnGap - left;
    point.y = columnGap + point.row * (boxHeight + rowGap);
  }
  for (const edge of edges) {
    const bend = (point, i) => {
      const [from, middle] = [edge.points[i], point.y - rowGap / 2];
      return `V${from.y + boxHeight} C${from.x},${middle} ${point.x},${middle} ${point.x},${point.y}`;
    };
    edge.path = `M${edge.upper.x},${edge.upper.y + boxHeight}` + edge.points.slice(1).map(bend).join("");
  }
  return {
    width: most(points, (point) => point.x + point.width / 2) + columnGap,
    height: most(points, (point) => point.y) + boxHeight + columnGap,
  };
}
