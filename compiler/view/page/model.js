// The report's data. It refers to things by their positions in lists, which become references here.
//
// The model has named `sizes`, `expressions` in them, source `files`, `places` in those, generated
// `functions` and `entries`. An entry has the `nodes` of its simplified graph in a tree of `groups`,
// and `steps` (kernels, checks, branches and loops, in order) that use `buffers`.

const model = JSON.parse(byId("data").textContent);
const pick = (list, positions) => positions.map((position) => list[position]);

for (const place of model.places) place.file = model.files[place.file];
for (const code of model.functions) code.calls = pick(model.functions, code.calls);

/** Each expression's value at these named sizes. */
function evaluate(sizes) {
  const floordiv = (a, b) => (b === 0 ? 0 : Math.floor(a / b));
  const operations = { min: Math.min, max: Math.max, floordiv };
  const values = [];
  const term = ([factor, ...atoms]) => pick(values, atoms).reduce((a, b) => a * b, factor);
  for (const { size, op, of, constant, terms } of model.expressions) {
    if (terms) values.push(constant + sum(terms, term));
    else values.push(op ? operations[op](...pick(values, of)) : sizes.get(size));
  }
  return values;
}

/** The named sizes that these expressions use, and that a caller sets. */
function sizesIn(expressions) {
  const reached = new Set(expressions);
  for (const position of reached) {
    const { of = [], terms = [] } = model.expressions[position];
    for (const part of [...of, ...terms.flatMap((term) => term.slice(1))]) reached.add(part);
  }
  const names = new Set([...reached].map((position) => model.expressions[position].size));
  return model.sizes.filter((size) => names.has(size.name) && !size.isLocal);
}

/** From the entry point down to the group. */
const lineage = (group) => (group.parent ? [...lineage(group.parent), group] : [group]);
const lies = (thing, group) => thing.group.lineage[group.lineage.length - 1] === group;

function linkGraph(entry) {
  for (const group of entry.groups) {
    group.parent = group.index === 0 ? null : entry.groups[group.parent];
    group.lineage = lineage(group);
    const layers = group.lineage.slice(1).filter((outer) => !outer.isRegion || outer === group);
    group.path = layers.map((layer) => layer.name).join(".");
    Object.assign(group, { children: [], nodes: [], kernels: [] });
    group.parent?.children.push(group);
  }
  for (const node of entry.nodes) Object.assign(node, { users: [], steps: [] });
  for (const node of entry.nodes) {
    node.group = entry.groups[node.group];
    node.place = model.places[node.place];
    node.sources = pick(entry.nodes, node.sources);
    for (const source of node.sources) source.users.push(node);
    for (const group of node.group.lineage) group.nodes.push(node);
  }
}

/** As the planner has it: a buffer that is used inside a loop and outside lives through the loop. */
function findLife(buffer) {
  const chains = buffer.steps.map((step) => step.chain);
  const [first, last] = [chains[0], chains.at(-1)];
  let depth = 0;
  const sharesList = (chain) =>
    chain[depth] === first[depth] && chain[depth + 1]?.region === first[depth + 1].region;
  while (first[depth + 1] && chains.every(sharesList)) depth++;
  return { first: first[depth].index, last: last[depth].end };
}

function linkSteps(entry) {
  for (const buffer of entry.buffers) buffer.steps = [];
  for (const step of entry.steps) {
    step.chain = [...(entry.steps[step.parent]?.chain ?? []), step];
    for (const outer of step.chain) outer.end = step.index;
    step.nodes = pick(entry.nodes, step.nodes);
    step.group = step.nodes[0]?.group ?? entry.groups[0];
    step.places = pick(model.places, step.places);
    step.functions = pick(model.functions, step.functions);
    step.reads = pick(entry.buffers, step.reads);
    step.writes = pick(entry.buffers, step.writes);
    step.isKernel = !step.isControl && step.writes.length > 0;
    for (const node of step.nodes) node.steps.push(step);
    for (const buffer of new Set([...step.reads, ...step.writes])) buffer.steps.push(step);
    if (step.isKernel) for (const group of step.group.lineage) group.kernels.push(step);
  }
  for (const buffer of entry.buffers) {
    buffer.title = buffer.name ?? buffer.id;
    buffer.group = buffer.steps[0]?.group ?? entry.groups[0];
    if (buffer.offset !== undefined) Object.assign(buffer, findLife(buffer));
  }
}

/** A kernel's cost is its time or, without a profile, the iterations of its loops. */
function setSizes(entry, sizes) {
  entry.sizes = sizes;
  entry.values = evaluate(sizes);
  for (const step of entry.steps)
    step.cost = entry.isTimed ? (step.time?.ms ?? 0) : entry.values[step.iterations];
  for (const group of entry.groups) group.cost = sum(group.kernels, (step) => step.cost);
}

/** Entry points are linked only when they are first shown. */
function openEntry(position) {
  const entry = model.entries[position];
  if (entry.items) return entry;
  entry.items = new Map();
  const lists = { layer: entry.groups, op: entry.nodes, step: entry.steps, buffer: entry.buffers };
  for (const [sort, list] of Object.entries(lists)) {
    list.forEach((item, index) => {
      entry.items.set(`${sort}-${index}`, Object.assign(item, { sort, index }));
      item.key = `${sort}-${index}`;
    });
  }
  linkGraph(entry);
  linkSteps(entry);
  entry.top = entry.groups[0];
  entry.isTimed = entry.steps.some((step) => step.time);
  const measured = new Map(Object.entries(entry.profile.sizes));
  setSizes(entry, new Map(model.sizes.map(({ name, value }) => [name, measured.get(name) ?? value])));
  return entry;
}

const shareOf = (entry, cost) => (entry.top.cost > 0 ? cost / entry.top.cost : 0);
const formatCost = (entry, cost) => (entry.isTimed ? formatTime(cost) : formatAmount(cost));
const byCost = (steps) => [...steps].sort((a, b) => b.cost - a.cost);
const bytesOf = (entry, buffer) => entry.values[buffer.bytes];
const weightsOf = (steps) =>
  unique(steps.flatMap((step) => [...step.reads, ...step.writes])).filter(
    (buffer) => buffer.kind === "variable",
  );
const placeName = (place) => (place?.file ? `${place.file.path.split("/").at(-1)}:${place.line}` : "");
