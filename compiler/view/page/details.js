// The panel that describes the selected kernel, op, layer or buffer, and links it to the others.

const section = (title, ...content) =>
  present(content).length > 0 && html("section", {}, html("h3", {}, title), content);

function facts(pairs) {
  const fact = ([name, ...value]) => [html("dt", {}, name), html("dd", {}, value)];
  return html("dl", {}, pairs.filter(Boolean).map(fact));
}

function rows(items, row) {
  const limit = 200;
  return [
    items.slice(0, limit).map((item) => html("div", { class: "row" }, row(item))),
    items.length > limit && note(`and ${formatCount(items.length - limit)} more`),
  ];
}

const layerLink = (group, item = group) =>
  link(group.path || group.name, { view: "graph", layer: group.index, item: item.key });

const opRows = (nodes) =>
  rows(nodes, (node) => [
    link(node.title, { view: "graph", layer: node.group.index, item: node.key }),
    html("code", { class: "muted" }, node.type),
    muted(node.group.path),
  ]);

const stepRows = (entry, steps) =>
  rows(steps, (step) => [
    link(`${step.index} ${step.kind}`, { item: step.key }),
    html("code", { class: "muted" }, step.detail),
    muted(step.isKernel && formatCost(entry, step.cost)),
  ]);

const bufferRows = (entry, buffers) =>
  rows(buffers, (buffer) => [
    link([buffer.id, buffer.name && ` ${buffer.name}`], { view: "memory", item: buffer.key }),
    html("code", { class: "muted" }, buffer.type),
    muted(formatBytes(bytesOf(entry, buffer))),
  ]);

/** Each file's lines that these places name, among their neighbours, and what was called there. */
function sourceOf(places) {
  const excerpt = (file) => {
    const own = places.filter((place) => place.file === file);
    const named = unique(own.map((place) => place.line)).sort((a, b) => a - b);
    const around = unique(named.flatMap((line) => [-2, -1, 0, 1, 2].map((offset) => line + offset)));
    const line = (number, i, all) =>
      html(
        "div",
        { class: `line ${named.includes(number) ? "named" : ""} ${all[i - 1] < number - 1 ? "gap" : ""}` },
        html("span", { class: "number" }, number),
        html("code", {}, file.lines[number]),
      );
    const readable = around.filter((number) => number in (file?.lines ?? {}));
    return html(
      "div",
      { class: "source" },
      html("div", { class: "path" }, file?.path ?? "No source file is recorded."),
      readable.length > 0 ? html("div", { class: "lines" }, readable.map(line)) : file && note("Its text is not in this report."),
      rows(own.sort((a, b) => a.line - b.line), (place) => [
        html("span", {}, place.isGradient && muted("gradient of "), place.call),
        muted(file && `line ${place.line}`),
      ]),
    );
  };
  return unique(places.map((place) => place.file)).map(excerpt);
}

/** Colours are by the first pattern that fits. */
function highlighted(text) {
  const tokens =
    /(?<string>"(?:\\.|[^"\\\n])*")|(?<comment>(?:\/\/|# ).*)|(?<label>^[.$\w]+:)|(?<value>%[\w.]+)|(?<op>\b(?:kernel|graph)\.\w+|^\t[a-z][\w.]*)/gm;
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(text.slice(end, match.index), html("span", { class: `token-${kind}` }, match[0]));
    end = match.index + match[0].length;
  }
  return html("pre", { tabindex: 0 }, parts, text.slice(end));
}

/** The functions that a step runs. The text of each is made only when it is opened. */
function codeOf(step) {
  const all = new Set(step.functions);
  for (const code of all) for (const callee of code.calls) all.add(callee);
  const lineCount = (code) => code.text.split("\n").length - 1;
  const multiplyAdds = (code) => code.text.match(/^\t(v?fn?m(add|sub|la)|fma|vpdp|sdot)/gm)?.length ?? 0;
  const weight = (code) => multiplyAdds(code) / lineCount(code);
  const main = [...all].sort((a, b) => weight(b) - weight(a) || b.text.length - a.text.length)[0];
  const listing = (code) => {
    const about = [counted(lineCount(code), "line"), multiplyAdds(code) > 0 && `, ${counted(multiplyAdds(code), "multiply-add")}`];
    const element = html("details", {}, html("summary", {}, html("code", {}, code.name), " ", muted(about)));
    const show = () => element.children.length === 1 && element.append(highlighted(code.text));
    element.addEventListener("toggle", show);
    element.open = code === main;
    if (element.open) show();
    return element;
  };
  if (all.size > 0) return [...all].sort((a, b) => (a === main) - (b === main)).map(listing);
  return note(
    step.kind === "call"
      ? "This step calls code that was compiled from another file."
      : "This step has no function of its own.",
  );
}

function stepDetails(entry, step, state) {
  const { time } = step;
  const rate = (amount, peak, unit) => [`${digits(amount)} ${unit} `, muted(`${percent(amount / peak)} of ${digits(peak)}`)];
  const panels = {
    Source: () => sourceOf(step.places),
    Ops: () => opRows([...step.nodes].sort((a, b) => a.index - b.index)),
    Buffers: () => [section("Reads", bufferRows(entry, step.reads)), section("Writes", bufferRows(entry, step.writes))],
    IR: () => highlighted(step.ir),
    [model.language]: () => codeOf(step),
  };
  const chosen = Object.hasOwn(panels, state.tab) ? state.tab : "Source";
  const tab = (name) => link(name, { tab: name }, { class: "tab", "aria-pressed": name === chosen, "data-key": `tab-${name}` });
  const around = step.chain.slice(0, -1).map((outer, depth) => [
    link(outer.kind + (step.chain[depth + 1].region ? " (else)" : ""), { item: outer.key }),
    " ",
  ]);
  return [
    html("h2", {}, kindChip(step), " ", html("code", {}, step.detail)),
    facts([
      ["Layer", layerLink(step.group, step.nodes[0])],
      ["Step", `${step.index} `, around.length > 0 && [muted("inside "), around]],
      time && [
        "Time",
        `${formatTime(time.ms)} `,
        muted(`${percent(shareOf(entry, time.ms))} of a call`, time.calls !== 1 && `, in ${+time.calls.toFixed(2)} runs`),
      ],
      time?.gflops > 0 && ["Arithmetic", rate(time.gflops, entry.profile.peakGflops, "GFLOP/s")],
      time?.gbPerS > 0 && ["Memory", rate(time.gbPerS, entry.profile.peakGbPerS, "GB/s")],
      !entry.isTimed && step.isKernel && ["Iterations", formatCount(step.cost)],
    ]),
    html("nav", { class: "tabs", "aria-label": "About this step" }, Object.keys(panels).map(tab)),
    html("div", { class: "panel" }, panels[chosen]()),
  ];
}

function opDetails(entry, node) {
  return [
    html("h2", {}, node.title, " ", html("code", { class: "muted" }, node.type)),
    facts([["Layer", layerLink(node.group, node)]]),
    node.ir && highlighted(node.ir),
    section("Computed in", stepRows(entry, node.steps)),
    section("Uses", opRows(node.sources)),
    section("Used by", opRows(node.users)),
    section("Source", node.place && sourceOf([node.place])),
  ];
}

function layerDetails(entry, group) {
  const weights = weightsOf(group.kernels);
  const elsewhere = unique(group.nodes.flatMap((node) => node.steps)).filter((step) => !lies(step, group));
  return [
    html("h2", {}, group.path || group.name),
    facts([
      ["Holds", `${counted(group.nodes.length, "op")}, `, link(counted(group.kernels.length, "kernel"), { view: "kernels", layer: group.index })],
      [entry.isTimed ? "Time" : "Iterations", `${formatCost(entry, group.cost)} `, muted(`${percent(shareOf(entry, group.cost))} of a call`)],
      weights.length > 0 && ["Variables", formatBytes(sum(weights, (buffer) => bytesOf(entry, buffer)))],
    ]),
    section("Costliest kernels", stepRows(entry, byCost(group.kernels).slice(0, 8))),
    section("Fused into other layers' kernels", stepRows(entry, elsewhere)),
    section("Largest variables", bufferRows(entry, weights.sort((a, b) => bytesOf(entry, b) - bytesOf(entry, a)).slice(0, 8))),
    section("Source", group.parent && sourceOf(unique(present(group.nodes.map((node) => node.place))))),
  ];
}

function bufferDetails(entry, buffer) {
  const users = (list) => stepRows(entry, buffer.steps.filter((step) => step[list].includes(buffer)));
  return [
    html("h2", {}, buffer.title, " ", html("code", { class: "muted" }, buffer.type)),
    facts([
      ["Kind", buffer.kind],
      ["Layer", layerLink(buffer.group)],
      ["Size", `${formatBytes(bytesOf(entry, buffer))} `, muted(counted(bytesOf(entry, buffer), "byte"))],
      buffer.offset !== undefined && ["Offset", formatCount(entry.values[buffer.offset])],
      buffer.offset !== undefined && ["Alive", `from step ${buffer.first} to ${buffer.last}`],
    ]),
    section("Written by", users("writes")),
    section("Read by", users("reads")),
  ];
}

const describers = { step: stepDetails, op: opDetails, layer: layerDetails, buffer: bufferDetails };
