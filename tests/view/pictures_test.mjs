// `ingot ir --format dot|svg`. Graphviz itself reads the DOT, and says what it holds.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import * as support from "./support.mjs";

const { assertIncludes, errorOf, ingot, tinyGpt2 } = support;

/** Each node's lines, the labels of the clusters around it, and the nodes that point at it. */
function picture(...words) {
  const input = ingot("ir", ...words, "--format", "dot");
  const graph = JSON.parse(execFileSync("dot", ["-Tdot_json"], { input, maxBuffer: 1 << 28 }));
  const clusters = graph.objects.slice(0, graph._subgraph_cnt);
  const nodes = graph.objects.slice(graph._subgraph_cnt);
  for (const node of nodes) {
    [node.title, node.type, ...node.more] = node.label.split("\\n");
    const around = clusters.filter((cluster) => cluster.nodes?.includes(node._gvid));
    around.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    node.path = around.map((cluster) => cluster.label).join("/");
    node.sources = [];
  }
  for (const { head, tail } of graph.edges) graph.objects[head].sources.push(graph.objects[tail]);
  const titled = (title) => nodes.filter((node) => node.title.split(" (")[0] === title);
  return { nodes, titled, paths: (title) => titled(title).map((node) => node.path) };
}

support.writeNetwork("network.mlir");

test("ops have their shapes, their sources and their layers", () => {
  const { titled, paths } = picture("network.mlir", "--entry", "predict", "--locations");
  assert.deepEqual(paths("contract"), ["predict/body/wide", "predict/body/narrow"]);
  assert.deepEqual(paths("body.wide.bias"), ["predict/body/wide"]);
  assert.deepEqual(paths("x"), ["predict"]);
  const [product] = titled("contract");
  assert.equal(product.type, "f32[batch, 1024]");
  assert.deepEqual(product.sources.map((node) => node.title).sort(), ["transpose", "x"]);
  assert.match(product.more[0], /^network\.cpp:9: nn::Linear/);
});

test("gradients and updates are grouped by the layers that they are for", () => {
  const { titled, paths } = picture("network.mlir", "--entry", "train");
  assert.deepEqual(titled("contract").map((node) => `${node.path} ${node.type}`), [
    "train/body/wide f32[batch, 1024]",
    "train/body/narrow f32[batch, 16]",
    "train/gradient/body/narrow f32[batch, 1024]",
    "train/gradient/body/narrow f32[1024, 16]",
    "train/gradient/body/wide f32[512, 1024]",
  ]);
  assert.deepEqual(paths("log_softmax"), ["train/cross_entropy"]);
  assert.deepEqual(paths("write body.wide.weight"), ["train/update/body/wide"]);
  assert.deepEqual(paths("adam.exp_avg.body.narrow.bias"), ["train/update/body/narrow"]);
});

test("a model whose ops all have one location still has layers", () => {
  const { paths } = picture(tinyGpt2, "--entry", "main");
  const inBlocks = (...layers) =>
    [0, 1].flatMap((block) => layers.map((layer) => `main/transformer/h.${block}/${layer}`));
  assert.deepEqual(paths("attention"), inBlocks("attn"));
  assert.deepEqual(paths("sqrt").sort(), [
    ...inBlocks("attn", "ln_1", "ln_2"),
    "main/transformer/ln_f",
  ]);
  assert.deepEqual(paths("contract").sort(), [
    ...inBlocks("attn/c_attn", "attn/c_proj", "mlp/c_fc", "mlp/c_proj"),
    "main/transformer/wte",
  ]);
});

test("regions are clusters, before and after fusion", () => {
  const graph = picture("network.mlir", "--entry", "recur", "--stage", "simplified");
  assert.deepEqual(graph.paths("contract"), [
    "recur/scan over steps/cond: true/left",
    "recur/scan over steps/cond: false/right",
  ]);
  assertIncludes(graph.titled("argument 0")[0].sources.map((node) => node.title), "cond");
  const { paths } = picture("network.mlir", "--entry", "recur", "--stage", "kernels");
  assert.match(paths("contraction").join(), /^recur\/for .*\/if: true\/left,.*\/if: false\/right$/);
});

test("the picture has each kernel of the text, and planned buffers have offsets", () => {
  for (const stage of ["kernels", "planned"]) {
    const { nodes, titled } = picture("network.mlir", "--stage", stage);
    const text = ingot("ir", "network.mlir", "--stage", stage);
    const expected = [...text.matchAll(/kernel\.nest (\w+)/g)].map((match) => match[1]);
    const drawn = nodes.map((node) => node.title).filter((title) => expected.includes(title));
    assert.deepEqual(drawn.sort(), expected.sort());
    const placed = titled("temporary").map((node) => /^at /.test(node.more[0]));
    assert.deepEqual([...new Set(placed)], [stage === "planned"]);
  }
});

test("--layer draws one layer and what it touches", () => {
  const { paths, titled } = picture(tinyGpt2, "--entry", "main", "--layer", "transformer.h.1.attn");
  assert.deepEqual(paths("attention"), ["main/transformer/h.1/attn"]);
  assert.equal(titled("contract").length, 2);
  assert.deepEqual(paths("sqrt"), ["main/transformer/h.1/attn"]); // its scale, and no norm's
});

test("hostile names stay labels", () => {
  support.writeHostileModel("hostile.mlir");
  // An input, a variable, a product and an output.
  for (const stage of ["graph", "planned"]) {
    const { nodes } = picture("hostile.mlir", "--stage", stage, "--locations");
    assert.equal(nodes.length, 4 * support.hostileNames.length);
  }
});

test("mistakes are named", () => {
  const error = (...words) => errorOf(["ir", "network.mlir", ...words]);
  for (const stage of ["vector", "halide", "llvm", "asm"])
    assert.match(error("--format", "svg", "--stage", stage), /is code.*graph, simplified, kernels, planned/);
  assert.match(error("--format", "png"), /png/);
  assert.match(error("--entry", "train"), /need --format dot or svg/);
  assert.match(error("--format", "dot", "--entry", "x"), /no entry point 'x'; it has 'predict', 'train'/);
  assert.match(error("--format", "dot", "--layer", "bod"), /layer 'bod'.*'body'/);
  support.writeChain("chain.mlir", 1999);
  assert.match(errorOf(["ir", "chain.mlir", "--format", "svg"]), /2001 nodes.*at most 2000.*--entry/);
});

test("Graphviz may be missing, or fail", () => {
  const words = ["ir", "network.mlir", "--format", "svg"];
  mkdirSync("bin");
  assert.match(errorOf(words, { PATH: resolve("bin") }), /needs Graphviz's program `dot`/);
  writeFileSync("bin/dot", "#!/bin/sh\necho '<svg'\necho 'no room' >&2\nexit 3\n", { mode: 0o755 });
  assert.match(errorOf(words, { PATH: resolve("bin") }), /`dot` failed: no room/);
});
