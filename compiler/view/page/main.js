// The page's state is in the URL's fragment, so that the browser's history and links work.

const views = new Map([
  ["kernels", { title: "Kernels", draw: kernelsView }],
  ["graph", { title: "Graph", draw: graphView }],
  ["memory", { title: "Memory", draw: memoryView }],
]);

const parameters = () => new URLSearchParams(location.hash.slice(1));

/** What the fragment leaves out, or gets wrong, starts from the costliest kernel. */
function readState() {
  const given = Object.fromEntries(parameters());
  const position = model.entries[Number(given.entry)] ? Number(given.entry) : 0;
  const entry = openEntry(position);
  return {
    position,
    entry,
    view: views.has(given.view) ? given.view : "kernels",
    layer: entry.groups[Number(given.layer)] ?? entry.top,
    item: entry.items.get(given.item) ?? byCost(entry.top.kernels)[0] ?? entry.top,
    order: given.order === "run" ? "run" : "cost",
    tab: given.tab,
  };
}

/** Moving through a list replaces the history's last entry, rather than adding many. */
function go(change, replaces = false) {
  const next = parameters();
  for (const [name, value] of Object.entries(change)) next.set(name, value);
  if (next.toString() !== parameters().toString())
    history[replaces ? "replaceState" : "pushState"](null, "", `#${next}`);
  render();
}

function summary(entry) {
  const { profile } = entry;
  const figure = (value, name) => html("div", { class: "figure" }, html("b", {}, value), " ", muted(name));
  const assignments = (pairs) => pairs.map(([name, value]) => `${name} = ${value}`).join(", ");
  const used = sizesIn([entry.workspace, ...entry.steps.map((step) => step.iterations)]);
  const sizes = assignments(used.map(({ name }) => [name, entry.sizes.get(name)]));
  const measured = [profile.workload, assignments(Object.entries(profile.sizes)), counted(profile.threads, "thread")];
  return [
    entry.isTimed && figure(formatTime(entry.top.cost), "a call"),
    figure(formatCount(entry.top.kernels.length), `kernels from ${counted(entry.nodes.length, "op")}`),
    figure(formatBytes(sum(weightsOf(entry.steps), (buffer) => bytesOf(entry, buffer))), "of variables"),
    figure(formatBytes(entry.values[entry.workspace]), ["of workspace", sizes && ` at ${sizes}`]),
    html(
      "p",
      { id: "profile", class: entry.isTimed ? "muted" : "absence" },
      entry.isTimed
        ? `Measured ${present(measured).join("; ")}.`
        : `No profile: ${profile.absence || "no kernel ran"}. Kernels are ranked by their loops' iterations.`,
    ),
  ];
}

/** Marks the selection, and makes one item of each list its stop for the Tab key. */
function markSelection(item) {
  const view = byId("view");
  const related = new Set(item.sort === "step" ? [...item.reads, ...item.writes, ...item.nodes].map(({ key }) => key) : []);
  for (const element of view.querySelectorAll("[data-item]")) {
    element.classList.toggle("selected", element.dataset.item === item.key);
    element.classList.toggle("related", related.has(element.dataset.item));
  }
  for (const edge of view.querySelectorAll("[data-ends]"))
    edge.classList.toggle("selected", edge.dataset.ends.split(" ").includes(item.key));
  for (const list of view.querySelectorAll(".list")) {
    const stop = list.querySelector(".selected.item, [aria-current]") ?? list.querySelector(".item");
    for (const element of list.querySelectorAll(".item")) element.tabIndex = element === stop ? 0 : -1;
  }
}

let drawnView;

function render(hasNewSizes = false) {
  const state = readState();
  const { entry, item } = state;
  const focused = document.activeElement;
  const view = byId("view");

  byId("entry").value = state.position;
  for (const tab of byId("views").children) tab.setAttribute("aria-pressed", tab.dataset.view === state.view);
  const wanted = [state.position, state.view, state.layer.index, state.order].join();
  const lacksItem =
    !view.querySelector(`.item[data-item="${item.key}"]:not(.outside)`) &&
    (state.view === "graph" ? partsOf(state.layer).includes(item) : item.sort === (state.view === "memory" ? "buffer" : "step"));
  const isNew = wanted !== drawnView;
  if (isNew || lacksItem || hasNewSizes) {
    drawnView = wanted;
    view.className = state.view;
    replace(byId("summary"), summary(entry));
    replace(view, views.get(state.view).draw(entry, state, item));
    if (isNew) view.scrollTop = 0;
  }
  markSelection(item);
  replace(byId("details"), describers[item.sort](entry, item, state));

  const shown = view.querySelector(".item.selected") ?? (isNew && view.querySelector(".box"));
  if (shown && state.view !== "memory") shown.scrollIntoView({ block: "nearest", inline: isNew ? "center" : "nearest" });
  if (!focused.isConnected) {
    const twin = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === focused.dataset.key);
    (twin ?? (shown || view.querySelector(".item[tabindex='0']")))?.focus({ preventScroll: true });
  }
}

/** The graph opens at whatever is selected. */
function showView(view) {
  const { item } = readState();
  go({ view, layer: view === "graph" ? (item.group ?? item).index : 0 });
}

function switchTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
}

function moveInList(distance) {
  const view = byId("view");
  const list = document.activeElement.closest(".list") ?? [...view.querySelectorAll(".list")].at(-1);
  const items = [...(list?.querySelectorAll(".item") ?? [])];
  const from = items.includes(document.activeElement) ? document.activeElement : list?.querySelector(".item.selected");
  const next = items[from ? items.indexOf(from) + distance : 0];
  next?.focus();
  if (next?.dataset.item && !next.matches(".outside")) go({ item: next.dataset.item }, true);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const { layer } = readState();
  const actions = new Map([
    ["/", () => byId("search").select()],
    ["t", switchTheme],
    ["j", () => moveInList(1)],
    ["k", () => moveInList(-1)],
    ["u", () => layer.parent && go({ layer: layer.parent.index, item: layer.key })],
    ...[...views.keys()].map((view, position) => [String(position + 1), () => showView(view)]),
  ]);
  if (!byId("details").contains(event.target))
    actions.set("ArrowDown", actions.get("j")).set("ArrowUp", actions.get("k"));
  if (event.target.matches(".item"))
    actions.set("Enter", () => event.target.dispatchEvent(new Event("click")));
  if (!actions.has(event.key)) return;
  event.preventDefault();
  actions.get(event.key)();
}

function start() {
  document.title = `${model.name} · Ingot report`;
  document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  byId("model").textContent = model.name;
  byId("target").textContent = model.target;
  byId("theme").addEventListener("click", switchTheme);
  if (model.entries.length === 0) return replace(byId("view"), note("This model has no entry points."));

  replace(byId("entry"), model.entries.map((entry, value) => html("option", { value }, shorten(entry.name, 60))));
  byId("entry").addEventListener("change", ({ target }) => go({ entry: target.value, layer: 0, item: "" }));
  const tab = ([view, { title }], position) =>
    html("button", { class: "tab", "data-view": view, click: () => showView(view) }, title, " ", html("kbd", {}, position + 1));
  replace(byId("views"), [...views].map(tab));
  setUpSearch(() => readState().entry);
  addEventListener("popstate", () => render());
  addEventListener("keydown", onKey);
  render();
}

start();
