// The view of kernels: their cost by layer, and a table.

const kindChip = (step) => html("span", { class: `chip kind-${step.kind}` }, step.kind);

function breadcrumbs(group, change) {
  const crumbs = group.lineage.map((outer) =>
    link(outer.name, change(outer), {
      "aria-current": outer === group ? "location" : undefined,
      "data-key": `crumb-${outer.index}`,
    }),
  );
  return html("nav", { class: "crumbs", "aria-label": "Layer" }, crumbs);
}

/** Each row divides the cost of the one above among its layers, and ends in their kernels. */
function costChart(entry, top) {
  const [rowHeight, leastWidth] = [21, 0.002];
  const cells = [];
  let rows = 0;
  const divide = (group, left, row) => {
    const parts = [...group.children, ...group.kernels.filter((step) => step.group === group)];
    const start = (part) => (part.kernels ? (part.kernels[0]?.index ?? 0) : part.index);
    for (const part of parts.sort((a, b) => start(a) - start(b))) {
      const width = part.cost / top.cost;
      if (width >= leastWidth) {
        const name = part.kernels ? part.name : part.kind;
        const attributes = {
          class: part.kernels ? "layer" : `kind-${part.kind}`,
          title: `${part.path ?? `${part.kind} ${part.detail}`}: ${formatCost(entry, part.cost)}`,
          "data-item": part.key,
          style: { left: `${100 * left}%`, width: `${100 * width}%`, top: `${row * rowHeight}px` },
          click: () => go(part.kernels ? { layer: part.index, item: part.key } : { item: part.key }),
        };
        cells.push(html("div", attributes, width > 0.025 && name));
        rows = Math.max(rows, row + 1);
        if (part.kernels) divide(part, left, row + 1);
      }
      left += width;
    }
  };
  if (top.cost > 0) divide(top, 0, 0);
  return html("div", { class: "costs", style: { height: `${rows * rowHeight}px` } }, cells);
}

function stepRow(entry, step, isInOrder, costliest) {
  const number = (text) => html("td", { class: "number" }, text);
  const rate = (amount) => number(amount >= 0.05 && digits(amount));
  const inElse = step.region === 1 && muted("else ");
  const indent = { paddingLeft: `${8 + (isInOrder ? 18 * (step.chain.length - 1) : 0)}px` };
  return html(
    "tr",
    selects(step),
    html("td", { class: "number muted" }, step.index),
    html("td", { style: indent }, isInOrder && inElse, kindChip(step)),
    html("td", { class: "wide", title: step.group.path }, step.group.path || placeName(step.places[0])),
    html("td", { class: "wide code muted", title: step.detail }, step.detail),
    number(step.isKernel && (entry.isTimed && !step.time ? muted("not run") : formatCost(entry, step.cost))),
    html(
      "td",
      { class: "share" },
      step.isKernel && [bar(step.cost / (costliest || 1)), percent(shareOf(entry, step.cost))],
    ),
    entry.isTimed && [rate(step.time?.gflops), rate(step.time?.gbPerS)],
  );
}

function kernelsView(entry, { layer, order }, selected) {
  const isInOrder = order === "run";
  const steps = isInOrder ? entry.steps.filter((step) => lies(step, layer)) : byCost(layer.kernels);
  const costliest = most(steps, (step) => step.cost);
  const sorter = (text, value, direction) =>
    html(
      "th",
      { class: "number", "aria-sort": order === value ? direction : undefined },
      link(text, { order: value }, { "data-key": `order-${value}` }),
    );
  const columns = [
    sorter("Step", "run", "ascending"),
    ["Kind", "Layer", "Loops"].map((text) => html("th", {}, text)),
    sorter(entry.isTimed ? "Time" : "Iterations", "cost", "descending"),
    html("th", {}, "Share"),
    entry.isTimed && ["GFLOP/s", "GB/s"].map((text) => html("th", { class: "number" }, text)),
  ];
  const row = (step) => stepRow(entry, step, isInOrder, costliest);
  return [
    breadcrumbs(layer, (outer) => ({ layer: outer.index })),
    costChart(entry, layer),
    steps.length > 0
      ? table(columns, steps, row, steps.indexOf(selected))
      : note("No kernel counts as this layer's. Its ops, if any, are fused into others."),
  ];
}
