// Runs `ingot` as a user would, in a folder of the test's own, whose name has a space and an accent.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const tinyGpt2 = fileURLToPath(new URL("../frontend/import/data/gpt2", import.meta.url));

const folder = mkdtempSync(join(tmpdir(), "ingot vué-"));
process.chdir(folder);
process.on("exit", () => rmSync(folder, { recursive: true }));

export function run(words, environment = {}) {
  const options = { env: { ...process.env, ...environment }, maxBuffer: 1 << 28 };
  const { status, stdout, stderr } = spawnSync(process.env.INGOT_PROGRAM, words, options);
  const out = new TextDecoder("utf-8", { fatal: true }).decode(stdout);
  return { status, out, error: stderr.toString() };
}

/** The command succeeds, with nothing on standard error, and prints valid UTF-8. */
export function ingot(...words) {
  const { status, out, error } = run(words);
  assert.deepEqual({ status, error }, { status: 0, error: "" });
  return out;
}

/** The command exits with 1, and prints nothing but one message, which this gives. */
export function errorOf(words, environment) {
  const { status, out, error } = run(words, environment);
  assert.deepEqual({ status, out }, { status: 1, out: "" });
  assert.match(error, /^ingot: error: [^\n]*\n$/);
  return error;
}

export function assertIncludes(whole, part) {
  assert.ok(whole.includes(part), `expected ${JSON.stringify(part)} in ${JSON.stringify(whole)}`);
}

/** The text of one entry point in what `ingot ir` prints. */
export const entryText = (ir, name) =>
  ir.split("graph.entry ").find((text) => text.startsWith(`"${name}"`));

/** A saved graph of `count` ops in a row. */
export function writeChain(file, count) {
  const op = (_, i) => `%v${i + 1} = graph.${i % 2 ? "tanh" : "sin"} %v${i} : f32[4]`;
  const ops = Array.from({ length: count }, op).join("\n");
  const body = `%v0 = graph.input "x" : f32[4]\n${ops}\ngraph.output "y", %v${count} : f32[4]`;
  writeFileSync(file, `graph.model "chain" version 1 { graph.entry "main" {\n${body}\n}}`);
}

/** Names that try to break out of a page, a label or an SVG, each with how it should be shown. */
export const hostileNames = [
  ["</script><script>hacked=1</script>"],
  ["<!--<script>"],
  ["<img src=x onerror=hacked=1>"],
  [`"]; injected [label='a' \`\${hacked=1}\``],
  ["back\\slash \\N \\G \\l \\"],
  ["&amp; &lt; &#0; &nope; ]]> -->"],
  ["{{script}} {{data}} $& {0}"],
  ["__proto__"],
  ["naïve 名前 🦀"],
  ["new\nline\r\x01", "new\\nline\\r\\x01"],
  ["u\u2028v\u202ew\uffff", "u\\u2028v\\u202ew\\uffff"],
  [Buffer.from([0x61, 0xff, 0xc3, 0x28, 0xed, 0xa0, 0x80]), "a\\xff\\xc3(\\xed\\xa0\\x80"],
  ["long" + "é".repeat(20000), "long" + "é".repeat(50)],
].map(([given, shown = given]) => ({ bytes: Buffer.from(given), shown }));

/**
 * A saved graph with an entry point for each of those names, which is also the name of its input, of
 * its layer, of a call and, but for line breaks, of a line in the source.
 */
export function writeHostileModel(file, names = hostileNames) {
  const escape = (byte) => "\\" + byte.toString(16).padStart(2, "0");
  const source = "hostile <b>&'.cpp";
  const parts = names.map(({ bytes }, i) => {
    const name = [...bytes].map(escape).join("");
    const location = `loc("${name}"("${source}":${i + 1}:0))`;
    return `
      graph.variable parameter "${name}.weight" : !graph<u32[]> {
      ^bb0(%key: !graph<u64[]>):
        %bits = graph.random_bits %key : u64[] -> u32[]
        graph.yield %bits : u32[]
      }
      graph.entry "${name}" {
        %x = graph.input "${name}" : u32[]
        %w = graph.read "${name}.weight" : u32[] ${location}
        %y = graph.mul %x, %w : u32[] ${location}
        graph.output "y${name}", %y : u32[]
      }`;
  });
  writeFileSync(file, `graph.model "</title><b>" version 1 {${parts.join("")}\n}`);
  const lines = names.flatMap(({ bytes }) => [...bytes.filter((b) => b !== 10), 13, 10]);
  writeFileSync(source, Buffer.from([0xef, 0xbb, 0xbf, ...lines]));
}

export const networkSource = `#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(network, m) {
  Dim batch = m.dim("batch", {.max = 256}), steps = m.dim("steps", {.max = 64});
  nn::Linear wide(m / "body" / "wide", 512, 1024), narrow(m / "body" / "narrow", 1024, 16);
  nn::Linear left(m / "left", 16, 16), right(m / "right", 16, 16);
  auto net = [&](Tensor x) {
    Tensor hidden = relu(wide(x)); // most of the work
    return narrow(hidden);
  };
  m.entry("predict", [&](Entry& e) {
    e.output("probs", softmax(net(e.input("x", f32, {batch, 512})), -1));
  });

  optim::AdamW adam(m / "adam", (m / "body").parameters());
  m.entry("train", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, 512});
    adam.step(nn::cross_entropy(net(x), e.input("label", i32, {batch})));
  });

  m.entry("recur", [&](Entry& e) {
    Tensor goes_left = e.input("side", i32, {}) == 0;
    auto step = [&](const Tensors& h, const Tensors& x) {
      auto through = [&](nn::Linear& layer) { return [&] { return tanh(layer(h[0]) + x[0]); }; };
      Tensor next = cond(goes_left, through(left), through(right));
      return Scanned{.carry = {next}, .ys = {next}};
    };
    e.output("states", scan(step, {zeros(f32, {16})}, {e.input("xs", f32, {steps, 16})}).ys[0]);
  });

  m.entry("picky", [&](Entry& e) {
    Tensor n = e.input("n", i32, {});
    check(n > 0, "n must be positive");
    e.output("twice", n * 2);
  });
}
`;

/** The network is built once, and saved with its locations. */
export function writeNetwork(file) {
  writeFileSync("network.cpp", networkSource);
  writeFileSync(file, ingot("ir", "network.cpp", "--locations"));
}
