// Finds an entry point's layers, kernels, buffers and ops by all the words of a query.

const resultsOfEachSort = 8;

function searchIndex(entry) {
  const source = (place) => place && [placeName(place), place.call, place.file?.lines[place.line]];
  const record = (item, title, about, change, ...more) => ({
    item,
    title,
    about,
    change: { ...change, item: item.key },
    text: present([title, about, more]).join(" ").toLowerCase(),
  });
  return [
    entry.groups.slice(1).map((group) => record(group, group.path, "", { view: "graph", layer: group.index })),
    byCost(entry.steps).map((step) =>
      record(step, `${step.kind} ${step.detail}`, step.group.path, { view: "kernels", layer: 0 }, step.places.map(source)),
    ),
    entry.buffers.map((buffer) => record(buffer, buffer.title, buffer.type, { view: "memory" })),
    entry.nodes.map((node) =>
      record(node, `${node.title} ${node.type}`, node.group.path, { view: "graph", layer: node.group.index }, source(node.place)),
    ),
  ];
}

function setUpSearch(currentEntry) {
  const [input, results] = [byId("search"), byId("results")];
  let [found, active] = [[], 0];

  const show = (isOpen) => {
    results.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  };
  const choose = (record) => {
    show(false);
    input.blur();
    go(record.change);
  };
  const activate = (position) => {
    active = position;
    results.querySelectorAll("[role=option]").forEach((option, i) => {
      option.setAttribute("aria-selected", i === active);
      if (i === active) option.scrollIntoView({ block: "nearest" });
    });
    input.setAttribute("aria-activedescendant", `result-${active}`);
  };
  const option = (record, position) =>
    html(
      "div",
      { id: `result-${position}`, role: "option", class: "row", click: () => choose(record) },
      html("span", { class: "chip" }, record.item.sort),
      html("span", {}, record.title),
      muted(record.about),
    );
  const update = () => {
    const words = present(input.value.toLowerCase().split(/\s+/));
    show(words.length > 0);
    if (words.length === 0) return;
    const entry = currentEntry();
    entry.searchIndex ??= searchIndex(entry);
    const matches = entry.searchIndex.map((records) =>
      records.filter((record) => words.every((word) => record.text.includes(word))),
    );
    found = matches.flatMap((records) => records.slice(0, resultsOfEachSort));
    const rest = matches.flat().length - found.length;
    replace(
      results,
      found.length > 0 ? found.map(option) : note(`Nothing in ${entry.name} matches.`),
      rest > 0 && note(`${formatCount(rest)} more; add a word to narrow them.`),
    );
    activate(0);
  };

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => show(false));
  results.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  input.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") input.blur();
    if (results.hidden || found.length === 0) return;
    if (event.key === "Enter") choose(found[active]);
    if (move) {
      event.preventDefault();
      activate((active + move + found.length) % found.length);
    }
  });
}
