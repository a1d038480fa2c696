// The view of the workspace: where each temporary lies, and during which steps.

const temporariesOf = (entry) => entry.buffers.filter((buffer) => buffer.offset !== undefined);
const writerOf = (buffer) => buffer.steps.find((step) => step.writes.includes(buffer)) ?? buffer.steps[0];

/** The bytes of the temporaries that are alive at each step. */
function liveBytes(entry) {
  const changes = Array(entry.steps.length + 1).fill(0);
  for (const buffer of temporariesOf(entry)) {
    changes[buffer.first] += bytesOf(entry, buffer);
    changes[buffer.last + 1] -= bytesOf(entry, buffer);
  }
  let live = 0;
  return entry.steps.map((step) => (live += changes[step.index]));
}

function sizeInputs(entry) {
  const used = [entry.workspace, ...entry.buffers.map((buffer) => buffer.bytes)];
  return sizesIn(used).map(({ name, min, max }) => {
    const change = ({ target }) => {
      const value = Math.min(max, Math.max(min, Math.round(Number(target.value))));
      setSizes(entry, new Map([...entry.sizes, [name, value]]));
      render(true);
    };
    const value = entry.sizes.get(name);
    const input = html("input", { type: "number", min, max, value, change, "data-key": `size-${name}` });
    return html("label", {}, html("code", {}, name), " ", input, muted(` ${min}..${max}`));
  });
}

/** Steps go to the right, and addresses up. Caches lie below the first temporary. */
function memoryChart(entry, live) {
  const [width, height, left, top, bottom, liveHeight] = [900, 380, 70, 10, 95, 55];
  const base = entry.values[entry.caches];
  const span = Math.max(entry.values[entry.workspace] - base, 1);
  const x = (step) => left + ((width - left - 10) * step) / entry.steps.length;
  const y = (bytes) => top + (height - top - bottom) * (1 - bytes / span);
  const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);
  const level = (share) => [
    svg("path", { class: "grid", d: `M${left},${y(share * span)}H${width - 10}` }),
    label(left - 6, y(share * span) + 4, "end", formatBytes(share * span)),
  ];
  const tick = (share) => {
    const step = Math.round(share * (entry.steps.length - 1));
    return label(x(step + (share === 1 ? 1 : 0.5)), height - 5, share === 1 ? "end" : "middle", `step ${step}`);
  };
  const block = (buffer) => {
    const [start, bytes] = [entry.values[buffer.offset] - base, bytesOf(entry, buffer)];
    
    return svg(
      "rect",
      {
        class: `block kind-${writerOf(buffer).kind}`,
        x: x(buffer.first),
        y: y(start + bytes),
        width: x(buffer.last + 1) - x(buffer.first),
        height: Math.max(y(start) - y(start + bytes), 1),
        "data-item": buffer.key,
        click: () => go({ item: buffer.key }),
      },
      svg("title", {}, `${buffer.id} ${buffer.type}, ${formatBytes(bytes)} ${buffer.group.path}`),
    );
  };
  const [floor, peak] = [height - 20, most(live, (bytes) => bytes) || 1];
  const stairs = live.map((bytes, step) => `V${floor - (liveHeight * bytes) / peak}H${x(step + 1)}`);
  const column = (step) =>
    svg("rect", { class: "moment", "data-item": step.key, x: x(step.index), y: top, width: x(1) - left, height: floor - top });
  return svg(
    "svg",
    { class: "memory", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The workspace over time" },
    [0, 0.25, 0.5, 0.75, 1].map((share) => [level(share), tick(share)]),
    label(left - 6, floor - liveHeight + 8, "end", formatBytes(peak)),
    label(left - 6, floor, "end", "alive"),
    temporariesOf(entry).map(block),
    entry.steps.map(column),
    svg("path", { class: "live", d: `M${left},${floor}${stairs.join("")}V${floor}z` }),
  );
}

function bufferRow(entry, buffer) {
  const isPlanned = buffer.offset !== undefined;
  const number = (text) => html("td", { class: "number" }, text);
  return html(
    "tr",
    selects(buffer),
    html("td", { class: "wide code", title: buffer.title }, buffer.title),
    html("td", { class: "muted" }, buffer.kind),
    html("td", { class: "wide code muted", title: buffer.type }, buffer.type),
    html("td", { class: "wide", title: buffer.group.path }, buffer.group.path),
    number(formatBytes(bytesOf(entry, buffer))),
    number(isPlanned && formatCount(entry.values[buffer.offset])),
    number(isPlanned && `${buffer.first}–${buffer.last}`),
  );
}

function memoryView(entry, state, selected) {
  const temporaries = temporariesOf(entry);
  const live = liveBytes(entry);
  const peak = most(live, (bytes) => bytes);
  const caches = entry.values[entry.caches];
  const buffers = entry.buffers
    .filter((buffer) => buffer.steps.length > 0)
    .sort((a, b) => (a.offset === undefined) - (b.offset === undefined) || bytesOf(entry, b) - bytesOf(entry, a));
  const columns = [
    ["Buffer", "Kind", "Shape", "Layer"].map((text) => html("th", {}, text)),
    ["Size", "Offset", "Steps"].map((text) => html("th", { class: "number" }, text)),
  ];
  const explanation = note(
    `Temporaries of ${formatBytes(sum(temporaries, (buffer) => bytesOf(entry, buffer)))} in all share `,
    formatBytes(entry.values[entry.workspace] - caches),
    caches > 0 && `, above ${formatBytes(caches)} of caches`,
    `. At most ${formatBytes(peak)} are alive, at `,
    link(`step ${live.indexOf(peak)}`, { item: `step-${live.indexOf(peak)}` }),
    ". Colours are of the kernel that writes them: ",
    unique(temporaries.map((buffer) => writerOf(buffer).kind)).map((kind) => [kindChip({ kind }), " "]),
  );
  return [
    html("div", { class: "sizes" }, sizeInputs(entry)),
    temporaries.length > 0 ? [memoryChart(entry, live), explanation] : note("This entry point has no temporaries."),
    table(columns, buffers, (buffer) => bufferRow(entry, buffer), buffers.indexOf(selected)),
  ];
}
