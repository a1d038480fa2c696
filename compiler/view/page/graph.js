// The view of the graph. It draws one layer at a time, with the layers inside it as single boxes.

const boxesInPart = 150;
const leastZoom = 0.75;

/** What stands for a node when `layer` is open: itself, or the layer inside that holds it. */
const standIn = (node, layer) =>
  (lies(node, layer) && node.group.lineage[layer.lineage.length]) || node;

/** The outermost layer that holds a node and not `layer`; else, the one that holds both. */
const outsider = (node, layer) =>
  node.group.lineage.find((group, depth) => group !== layer.lineage[depth]) ?? node.group;

/** In the order of their first ops. A variable is read long before a region that uses it. */
function partsOf(layer) {
  const first = (part) =>
    part.nodes ? (part.nodes.find((node) => node.kind !== "variable") ?? part.nodes[0]) : part;
  const parts = unique(layer.nodes.map((node) => standIn(node, layer)));
  return parts.sort((a, b) => first(a).index - first(b).index);
}

/** A box stands for `nodes`. It shows the shapes of those that are used outside it. */
function labelBox(entry, layer, box) {
  const nodes = [...box.nodes];
  const isAround = box.isOutside && layer.lineage.includes(box.part);
  if (isAround && nodes.length === 1) box.part = nodes[0];
  const { part, isOutside } = box;
  const leaves = (node) => isOutside || part === node || node.users.some((user) => !lies(user, part));
  const name = isAround ? `${nodes.length} ops in ${part.name}` : isOutside ? part.path : part.name;
  box.title = shorten(part.title ?? name, 36);
  box.type = shorten(unique(present(nodes.filter(leaves).map((node) => node.type))).join(", "), 30);
  box.share = !isOutside && part.cost > 0 ? percent(shareOf(entry, part.cost)) : "";
  const titleColumns = box.title.length + (box.share ? box.share.length + 2 : 0);
  box.width = 24 + Math.max(7.3 * titleColumns, 6.7 * box.type.length, 40);
}

/** The parts, between what they use from elsewhere and what uses them there. */
function connect(layer, parts) {
  const inside = new Map(parts.map((part) => [part, { part, nodes: part.nodes ?? [part] }]));
  const [before, after] = [new Map(), new Map()];
  const boxOf = (node, others) => {
    const part = lies(node, layer) ? standIn(node, layer) : outsider(node, layer);
    if (inside.has(part)) return inside.get(part);
    if (!others.has(part)) others.set(part, { part, isOutside: true, nodes: new Set() });
    others.get(part).nodes.add(node);
    return others.get(part);
  };
  const edges = [];
  for (const box of inside.values()) {
    const near = (side, others) =>
      unique(box.nodes.flatMap((node) => node[side]).map((node) => boxOf(node, others)));
    for (const from of near("sources", before)) if (from !== box) edges.push({ from, to: box });
    for (const to of near("users", after)) if (to.isOutside) edges.push({ from: box, to });
  }
  return [[...before.values(), ...inside.values(), ...after.values()], edges];
}

function drawBox(box, costliest) {
  const { part, width } = box;
  const look = part.nodes ? (part.isRegion ? "region" : "layer") : `node-${part.kind}`;
  const open = { layer: (part.nodes ? part : part.group).index, item: part.key };
  return svg(
    "g",
    {
      ...selects(part, `box ${look} ${box.isOutside ? "outside" : ""}`),
      ...((part.nodes || box.isOutside) && { click: () => go(open), "data-opens": "" }),
      role: "button",
      transform: `translate(${box.x - width / 2},${box.y})`,
    },
    svg("title", {}, part.nodes ? `Open ${part.path}` : `${part.title} ${part.type}`),
    svg("rect", { class: "face", width, height: boxHeight, rx: part.nodes ? 8 : 3 }),
    svg("text", { x: 12, y: 17 }, box.title),
    svg("text", { x: 12, y: 32, class: "type" }, box.type),
    box.share && [
      svg("text", { x: width - 10, y: 17, class: "type", "text-anchor": "end" }, box.share),
      svg("rect", { class: "heat", x: 8, y: 37, height: 2, width: ((width - 16) * part.cost) / costliest }),
    ],
  );
}

function drawLayer(entry, layer, parts) {
  const [boxes, edges] = connect(layer, parts);
  for (const box of boxes) labelBox(entry, layer, box);
  const { width, height } = layOut(boxes, edges);
  const costliest = most(parts, (part) => part.cost ?? 0);
  const arrow = svg(
    "marker",
    { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto-start-reverse" },
    svg("path", { d: "M0,0L8,4L0,8z" }),
  );
  const drawEdge = (edge) =>
    svg("path", {
      class: edge.isBack ? "edge back" : "edge",
      d: edge.path,
      [edge.isBack ? "marker-start" : "marker-end"]: "url(#arrow)",
      "data-ends": `${edge.from.part.key} ${edge.to.part.key}`,
    });
  return svg(
    "svg",
    { class: "graph list", viewBox: `0 0 ${width} ${height}`, style: { maxWidth: `${width}px`, minWidth: `${leastZoom * width}px` } },
    arrow,
    edges.map(drawEdge),
    boxes.map((box) => drawBox(box, costliest)),
  );
}

/** Only the layers on the way to the open one show what they hold. */
function layerTree(entry, open, group) {
  const isOpen = open.lineage.includes(group);
  const attributes = {
    class: "item",
    tabindex: -1,
    role: "treeitem",
    title: group.path,
    "aria-level": group.lineage.length,
    "aria-current": group === open ? "location" : undefined,
    "data-key": `tree-${group.index}`,
    style: { paddingLeft: `${12 * group.lineage.length - 6}px` },
    click: () => go({ layer: group.index, item: group.key }),
  };
  const row = html(
    "div",
    attributes,
    html("span", { class: "twist" }, group.children.length > 0 && (isOpen ? "▾" : "▸")),
    html("span", { class: "name" }, group.name),
    group.cost > 0 && muted(percent(shareOf(entry, group.cost))),
  );
  return [row, isOpen && group.children.map((child) => layerTree(entry, open, child))];
}

function graphView(entry, { layer }, selected) {
  const parts = partsOf(layer);
  const start = boxesInPart * Math.floor(Math.max(parts.indexOf(selected), 0) / boxesInPart);
  const turn = (text, to) => parts[to] && link(text, { item: parts[to].key }, { "data-key": text });
  const end = Math.min(start + boxesInPart, parts.length);
  const pager = note(
    `Boxes ${start + 1} to ${end} of ${parts.length} `,
    turn("Earlier", start - boxesInPart),
    " ",
    turn("Later", end),
  );
  return html(
    "div",
    { class: "split" },
    html("div", { class: "tree list", role: "tree", "aria-label": "Layers" }, layerTree(entry, layer, entry.top)),
    html(
      "div",
      { class: "drawing" },
      breadcrumbs(layer, (outer) => ({ layer: outer.index, item: outer.key })),
      parts.length > boxesInPart && pager,
      html("div", { class: "canvas" }, parts.length > 0 && drawLayer(entry, layer, parts.slice(start, end))),
    ),
  );
}
