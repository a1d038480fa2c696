// The report and the pictures stay usable on GPT-2. Sizes are asserted; times are only printed.
import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Browser } from "./browser.mjs";
import { assertIncludes, errorOf, ingot } from "./support.mjs";

const gpt2 = join(process.env.INGOT_MODELS ?? "", "openai-community/gpt2");
if (!existsSync(join(gpt2, "config.json"))) {
  console.log("skipped: $INGOT_MODELS lacks openai-community/gpt2; see scripts/models");
  process.exit(77);
}

async function explore(browser, t) {
  const url = await browser.open("gpt2.html");
  const loaded = await browser.run(() => performance.getEntriesByType("navigation")[0].loadEventStart);
  t.diagnostic(`${statSync("gpt2.html").size} bytes, loaded in ${Math.round(loaded)} ms`);
  const assertSmall = async () =>
    assert.ok((await browser.run(() => document.querySelectorAll("*").length)) < 3000);
  await assertSmall();

  // The output layer shares the embedding's weight, and does 16 times the work of any other product.
  const [first] = await browser.cells("#view tbody tr");
  assert.deepEqual(first.slice(1, 4), ["contraction", "transformer.wte", "[seq, 50257] over [768]"]);
  await browser.click("#details .tab", "Assembly");
  assert.match(await browser.text("#details pre"), /vfmadd|mulps|fmla/);

  await browser.click("#views .tab", "Graph");
  await browser.click(".crumbs .link", "transformer");
  const blocks = Array.from({ length: 12 }, (_, block) => `Open transformer.h.${block}`);
  assert.deepEqual((await browser.texts(".box.layer title")).filter((title) => /\.h\./.test(title)), blocks);
  await assertSmall();
  await browser.click(".box.layer", "h.7");
  await browser.click(".box.layer", "attn");
  assertIncludes(await browser.texts(".box title"), "attention (·, ·, ·, 0, ·) f32[1, 12, seq, 64]");

  await browser.press("/");
  await browser.type("h.11 c_fc contraction");
  await browser.press("Enter");
  assert.match(await browser.text("#details"), /\[seq, 3072\] over \[768\].*transformer\.h\.11\.mlp\.c_fc/);
  await browser.press("3");
  await assertSmall();
  assert.deepEqual([browser.problems, browser.requests], [[], [url]]);
}

test("the report", async (t) => {
  ingot("report", gpt2, "-o", "gpt2.html", "--threads", "1", "--size", "seq=8", "--new-tokens", "2");
  assert.ok(statSync("gpt2.html").size < 5e6);
  const browser = await Browser.start(process.env.INGOT_CHROMIUM);
  await explore(browser, t).finally(() => browser.close());
});

test("an SVG of all of it is refused, and one of a part is drawn", () => {
  assert.match(errorOf(["ir", gpt2, "--format", "svg"]), /at most 2000; draw less with --entry/);
  const svg = ingot("ir", gpt2, "--format", "svg", "--stage", "planned", "--entry", "decode");
  assert.equal(svg.match(/>attention</g).length, 12);
});
