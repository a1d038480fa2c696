// The view of the graph. It draws one layer at a time, with the layers inside it as single boxes.

const boxesInPart = 150;

/** What stands for a node when `layer` is open: itself, or the layer inside that holds it. */
const standIn = (node, layer) =>
  (lies(node, layer) && node.group.lineage[layer.lineage.length]) || node;

/** What stands for a node outside `layer`: the outermost layer that holds it and not `layer`. */
const outsider = (node, layer) =>
  node.group.lineage.find((group, depth) => group !== layer.lineage[depth]) ?? node;

/** In the order of their first ops. A variable is read long before a region that uses it. */
function partsOf(layer) {
  const first = (part) =>
    part.nodes ? (part.nodes.find((node) => node.kind !== "variable") ?? part.nodes[0]) : part;
  const parts = unique(layer.nodes.map((node) => standIn(node, layer)));
  return parts.sort((a, b) => first(a).index - first(b).index);
}

function makeBox(entry, part, isOutside) {
  const types = (nodes) => unique(nodes.map((node) => node.type));
  const results = part.nodes?.filter((node) => node.users.some((user) => !lies(user, part)));
  const title = shorten(part.nodes ? (isOutside ? part.path : part.name) : part.title, 36);
  const type = shorten(part.nodes ? types(results).join(", ") : part.type, 40);
  const share = part.nodes && !isOutside && part.cost > 0 ? percent(shareOf(entry, part.cost)) : "";
  const width = 24 + Math.max(7.3 * (title.length + (share && share.length + 2)), 6.7 * type.length, 40);
  return { part, isOutside, title, type, share, width };
}

/** The parts, between what they use from elsewhere and what uses them there. */
function connect(entry, layer, parts) {
  const inside = new Map(parts.map((part) => [part, makeBox(entry, part, false)]));
  const [before, after, edges] = [new Map(), new Map(), new Map()];
  const boxOf = (node, others) => {
    const part = lies(node, layer) ? standIn(node, layer) : outsider(node, layer);
    if (!inside.has(part) && !others.has(part)) others.set(part, makeBox(entry, part, true));
    return inside.get(part) ?? others.get(part);
  };
  const add = (from, to) => {
    if (from !== to) edges.set(`${from.part.key} ${to.part.key}`, { from, to });
  };
  for (const [part, box] of inside) {
    for (const node of part.nodes ?? [part]) {
      for (const source of node.sources) add(boxOf(source, before), box);
      for (const user of node.users) add(box, boxOf(user, after));
    }
  }
  return [[...before.values(), ...inside.values(), ...after.values()], [...edges.values()]];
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
  const [boxes, edges] = connect(entry, layer, parts);
  const size = layOut(boxes, edges);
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
    { class: "graph list", ...size },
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
