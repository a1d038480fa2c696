// `ingot report`, as Chromium shows it to someone with a mouse and a keyboard.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Browser } from "./browser.mjs";
import * as support from "./support.mjs";

const { assertIncludes, entryText, errorOf, hostileNames, ingot, tinyGpt2 } = support;

const browser = await Browser.start(process.env.INGOT_CHROMIUM);

/** Whatever the test does, the page must neither complain nor ask for another file. */
async function visit(file, action) {
  const url = await browser.open(file);
  await action();
  assert.deepEqual(browser.problems, []);
  assert.deepEqual(browser.requests, [url]);
}

async function chooseEntry(position) {
  await browser.run(() => document.getElementById("entry").focus());
  await browser.press(...Array(position).fill("ArrowDown"));
  await browser.run(() => document.activeElement.blur());
}

async function kernels() {
  const rows = await browser.cells("#view tbody tr");
  return rows.map(([step, kind, layer, loops, cost, , gflops]) => ({ step, kind, layer, loops, cost, gflops }));
}

async function fact(name) {
  const [names, values] = [await browser.texts("#details dt"), await browser.texts("#details dd")];
  return values[names.indexOf(name)];
}

const showTab = (name) => browser.click("#details .tab", name);
const seconds = (text) => parseFloat(text) * { ns: 1e-9, µs: 1e-6, ms: 1e-3, s: 1 }[text.split(" ")[1]];

function writeNpy(file, value) {
  const header = "{'descr': '<i4', 'fortran_order': False, 'shape': (), }".padEnd(117) + "\n";
  const start = Buffer.from("\x93NUMPY\x01\x00\x76\x00" + header, "latin1");
  writeFileSync(file, Buffer.concat([start, Buffer.from(Int32Array.of(value).buffer)]));
}

/** No two blocks of the memory plan may cover each other, as they are drawn. */
async function checkMemoryPlan() {
  const boxes = await browser.run(() =>
    [...document.querySelectorAll(".block")]
      .map((block) => ["x", "y", "width", "height"].map((name) => block[name].baseVal.value))
      .filter(([, , , height]) => height > 1),
  );
  assert.ok(boxes.length >= 2);
  const apart = (a, b, axis) => a[axis] + a[axis + 2] <= b[axis] + 0.01;
  for (const [i, a] of boxes.entries())
    for (const b of boxes.slice(0, i))
      assert.ok([0, 1].some((axis) => apart(a, b, axis) || apart(b, a, axis)), `${a} covers ${b}`);
}

/** Each line of the code that is shown has to be one that `ingot ir` prints. */
async function checkCode(language, flags, pattern) {
  await showTab(language);
  const shown = await browser.text("#details pre");
  assert.match(shown, pattern);
  const printed = new Set(ingot("ir", "network.mlir", "--stage", "asm", ...flags).split("\n"));
  assert.deepEqual(shown.split("\n").filter((line) => !printed.has(line)), []);
}

support.writeNetwork("network.mlir");
const made = support.run(["report", "network.mlir", "-o", "network.html", "--size", "batch=48", "--size", "steps=7", "--threads", "1"]);

test("the costliest kernel leads to its source, IR, code, buffers and layer", () =>
  visit("network.html", async () => {
    const [first] = await kernels();
    assert.deepEqual([first.kind, first.layer, first.loops], ["contraction", "body.wide", "[batch, 1024] over [512]"]);
    assert.match(await browser.text("#profile"), /batch = 48; 1 thread\./);
    const flops = seconds(first.cost) * first.gflops * 1e9;
    assert.ok(Math.abs(flops / (2 * 48 * 512 * 1024) - 1) < 0.03, `${flops} operations`);

    assert.deepEqual(await browser.cells(".line.named"), [["9", support.networkSource.split("\n")[8]]]);
    await showTab("IR");
    const planned = entryText(ingot("ir", "network.mlir", "--stage", "planned"), "predict");
    const ir = await browser.text("#details pre");
    assert.match(ir, /kernel\.dot/);
    assertIncludes(planned.replace(/^ +/gm, ""), ir.replace(/^ +/gm, ""));
    assert.equal((await kernels()).length, planned.match(/kernel\.nest/g).length);
    await checkCode("Assembly", [], /vfmadd|mulps|fmla/);

    await showTab("Buffers");
    assert.match(await browser.text(".panel"), /body\.wide\.weight.*2\.00 MiB.*Writes.*192 KiB/);
    await browser.click(".panel section:last-child .link");
    assert.equal(await fact("Size"), "192 KiB 196,608 bytes");
    assert.equal((await browser.texts(".block.selected")).length, 1);

    await browser.click("#details dd .link", "body.wide");
    assert.deepEqual(await browser.texts(".crumbs .link"), ["predict", "body", "wide"]);
    assertIncludes(await browser.texts(".box title"), "contract f32[batch, 1024]");
    await browser.run(() => new Promise((done) => { addEventListener("popstate", () => done()); history.back(); }));
    assert.equal(await browser.text("#views [aria-pressed=true]"), "Memory 3");
  }));

test("the memory plan follows the sizes, and shares slots only in turn", () =>
  visit("network.html", async () => {
    await chooseEntry(1);
    await browser.click("#views .tab", "Memory");
    await checkMemoryPlan();
    await browser.run(() => document.querySelector(".sizes input").select());
    await browser.type("200");
    await browser.press("Enter");
    const rows = await browser.cells("#view tbody tr");
    assert.equal(rows.find((row) => row[2] === "f32[batch, 1024]")[4], "800 KiB");
    await checkMemoryPlan();
  }));

test("a weight's gradient and its update are one kernel, in that layer", () =>
  visit("network.html", async () => {
    await chooseEntry(1);
    await browser.click("#view tbody tr:has(.kind-contraction)", "gradient.body.wide");
    assert.match(await browser.text(".panel"), /gradient of nn::Linear.*optim::step/);
    await showTab("Buffers");
    assert.match(await browser.text(".panel section:last-child"), /adam\.exp_avg\.body\.wide\.weight/);
  }));

test("twin kernels in a loop's branches are timed apart", async () => {
  const check = (taken, other) => async () => {
    const products = (await kernels()).filter((kernel) => kernel.kind === "contraction");
    assert.deepEqual(products.map((kernel) => [kernel.layer, kernel.cost === "not run"]), [[taken, false], [other, true]]);
    await browser.click("#view tbody tr:has(.kind-contraction)", taken);
    assert.match(await fact("Time"), /in 7 runs/);
    assert.match(await fact("Step"), taken === "left" ? /inside for if $/ : /inside for if \(else\) $/);
    await browser.click("th .link", "Step");
    assert.deepEqual((await kernels()).map((row) => row.kind).filter((kind) => /^(for|if)$/.test(kind)), ["for", "if"]);

    // What the loop carries lives from before it to its end.
    const last = (await kernels()).at(-1).step;
    await browser.press("3");
    const lives = (await browser.cells("#view tbody tr")).filter((row) => row[2] === "f32[16]");
    assert.ok(lives.some((row) => row[6].endsWith(`–${last}`)));
    await checkMemoryPlan();
  };
  await visit("network.html", () => chooseEntry(2).then(check("left", "right")));
  writeNpy("one.npy", 1);
  ingot("report", "network.mlir", "-o", "right.html", "--entry", "recur", "--input", "side=one.npy", "--size", "steps=7");
  await visit("right.html", check("right", "left"));
});

test("an entry point that fails on generated inputs says so", () =>
  visit("network.html", async () => {
    assert.equal(made.status, 0);
    assert.match(made.error, /^ingot: warning: 'picky' has no profile: .*n must be positive.*\n$/);
    await chooseEntry(3);
    assert.match(await browser.text("#profile"), /^No profile: .*network\.cpp:34.*n must be positive.*--input/);
  }));

test("the keyboard is enough", () =>
  visit("network.html", async () => {
    const second = (await kernels())[1];
    await browser.press("ArrowDown");
    assert.equal(await fact("Step"), `${second.step} `);
    await browser.press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
    assert.equal(await browser.text("#details [aria-pressed=true]"), "IR");
    assert.equal(await browser.run(() => document.activeElement.textContent), "IR");

    await browser.press("/", ..."most of the work", "Enter");
    assert.equal(await fact("Layer"), "body.wide");
    await browser.press("2", "u");
    assert.deepEqual(await browser.texts(".crumbs .link"), ["predict", "body"]);
    await browser.press("k", "j", "Enter");
    assert.equal(await browser.text(".crumbs [aria-current]"), "wide");
    await browser.press("/", ..."zzz");
    assert.match(await browser.text("#results"), /Nothing in predict matches/);
  }));

test("the theme follows the system, and can be switched", async () => {
  const isDark = async () =>
    (await browser.run(() => getComputedStyle(document.body).backgroundColor)).match(/\d+/)[0] < 128;
  for (const value of ["dark", "light"]) {
    await browser.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value }] });
    await visit("network.html", async () => {
      assert.equal(await isDark(), value === "dark");
      await browser.click("#theme");
      assert.equal(await isDark(), value !== "dark");
    });
  }
});

test("a fragment restores the view, and a wrong one does no harm", async () => {
  await browser.open("network.html", "#entry=1&view=memory");
  assert.match(await browser.text("#view"), /adam\.exp_avg/);
  await browser.open("network.html", "#entry=length&view=__proto__&layer=99&item=x&tab=constructor");
  assert.equal(await fact("Layer"), "body.wide");
  assert.deepEqual(browser.problems, []);
});

const foreign = process.arch === "arm64" ? ["x86-64-v3", /vfmadd/] : ["aarch64", /fmla/];
for (const [target, pattern, language, reason] of [
  [...foreign, "Assembly", /cannot run code for/],
  ["cuda", /\.entry contraction_\d+[^]*fma\.rn\.f32/, "PTX", /only on a CPU/],
  ["opencl", /__kernel void contraction_\d+/, "OpenCL C", /only on a CPU/],
]) {
  const skip = language !== "Assembly" && process.env.INGOT_WITH_HALIDE === "0" && "built without Halide";
  test(`for ${target} there is code and no profile`, { skip }, () => {
    ingot("report", "network.mlir", "-o", "other.html", "--target", target);
    return visit("other.html", async () => {
      assert.match(await browser.text("#profile"), reason);
      assert.deepEqual([await fact("Layer"), await fact("Iterations")], ["body.wide", "134,217,728"]);
      await checkCode(language, ["--target", target], pattern);
      await chooseEntry(1);
      await browser.press("3");
      await checkMemoryPlan();
    });
  });
}

test("a language model is profiled while it generates", () => {
  ingot("report", tinyGpt2, "-o", "tiny.html", "--entry", "decode", "--prompt-tokens", "5", "--new-tokens", "3");
  return visit("tiny.html", async () => {
    assert.match(await browser.text("#profile"), /generating 3 tokens after a prompt of 5/);
    const attention = (await kernels()).filter((kernel) => kernel.kind === "attention");
    assert.deepEqual(attention.map((kernel) => kernel.layer).sort(), ["transformer.h.0.attn.attend", "transformer.h.1.attn.attend"]);
    assert.ok(attention.every((kernel) => seconds(kernel.cost) > 0));
    assert.doesNotMatch(await fact("Time"), /runs/);
  });
});

test("a long graph is drawn in parts", () => {
  support.writeChain("chain.mlir", 200);
  ingot("report", "chain.mlir", "-o", "chain.html", "--no-profile");
  return visit("chain.html", async () => {
    assert.match(await browser.text("#profile"), /--no-profile/);
    await browser.press("2");
    assert.match(await browser.text(".drawing .note"), /^Boxes 1 to 150 of 202/);
    await browser.click(".drawing .link", "Later");
    assertIncludes(await browser.texts(".box title"), "y f32[4]");
  });
});

support.writeHostileModel("hostile.mlir");

test("hostile names and source lines stay text in the page", () => {
  // No weights file can hold a name that is not UTF-8, so this model cannot run.
  const { status, error } = support.run(["report", "hostile.mlir", "-o", "hostile.html"]);
  assert.equal(status, 0);
  assert.match(error, /^ingot: warning: there is no profile: .*a\\xff.* is not UTF-8\)\n$/);
  assert.ok(readFileSync("hostile.html").length < 200_000);
  return visit("hostile.html", async () => {
    for (const [i, { shown }] of hostileNames.entries()) {
      await chooseEntry(Math.min(i, 1));
      await browser.press("1");
      assertIncludes(await browser.text("#entry :checked"), shown);
      assertIncludes((await kernels())[0].layer, shown);
      assert.ok((await browser.text(".line.named code")).startsWith(shown.replace("\\n", "")));
      assert.equal(await browser.text(".path"), "hostile <b>&'.cpp");
      await browser.press("2");
      assertIncludes(await browser.text(".box.node-variable title"), shown);
      await browser.press("/");
      await browser.type(shown);
      await browser.click("[role=option]", "buffer");
      assertIncludes(await browser.text("#details h2"), shown);
      const harm = () => ({
        hacked: "hacked" in window,
        elements: document.querySelectorAll("script, img").length,
        overflow: document.documentElement.scrollWidth - innerWidth,
      });
      assert.deepEqual(await browser.run(harm), { hacked: false, elements: 2, overflow: 0 });
    }
  });
});

test("hostile names do not confuse a profile", () => {
  support.writeHostileModel("runs.mlir", hostileNames.filter(({ bytes }) => !bytes.includes(0xff)));
  ingot("report", "runs.mlir", "-o", "runs.html", "--threads", "1");
  return visit("runs.html", async () => {
    for (let entry = 1; entry < hostileNames.length; entry++) {
      assert.match(await fact("Time"), /100% of a call$/);
      await chooseEntry(1);
    }
  });
});

test("hostile names stay text in an SVG", () => {
  writeFileSync("hostile.svg", ingot("ir", "hostile.mlir", "--format", "svg", "--locations"));
  return visit("hostile.svg", async () => {
    assert.deepEqual(await browser.texts("parsererror, script, img, a"), []);
    for (const selector of [".cluster text", ".node text"]) {
      const labels = await browser.texts(selector);
      for (const { shown } of hostileNames)
        assert.ok(labels.some((label) => label.startsWith(shown)), `${shown} in ${labels}`);
    }
  });
});

test("only source files are quoted", () => {
  writeFileSync("secret.txt", "a password\n".repeat(20));
  writeFileSync("nosy.mlir", readFileSync("network.mlir", "utf8").replaceAll("network.cpp", "secret.txt"));
  ingot("report", "nosy.mlir", "-o", "nosy.html", "--no-profile", "--entry", "predict");
  assert.doesNotMatch(readFileSync("nosy.html", "utf8"), /a password/);
  return visit("nosy.html", async () => assert.match(await browser.text(".panel"), /secret\.txt.*not in this report.*line 9/));
});

test("a mistake is named, and leaves the earlier page", () => {
  writeFileSync("old.html", "earlier");
  writeNpy("zero.npy", 0);
  const files = readdirSync(".");
  const error = (...words) => errorOf(["report", "network.mlir", "-o", "old.html", ...words]);
  assert.match(error("--entry", "x"), /no entry point 'x'/);
  assert.match(error("--size", "rows=1"), /no named size 'rows'; it has batch, steps/);
  assert.match(error("--size", "batch=257"), /--size batch=257 is outside .*\.\.256/);
  assert.match(error("--size", "batch=many"), /--size batch takes a whole number/);
  assert.match(error("--input", "n=zero.npy"), /--input needs --entry/);
  assert.match(error("--entry", "picky", "--input", "n=zero.npy"), /n must be positive/);
  assert.match(errorOf(["report", "network.mlir", "-o", "absent/new.html"]), /absent\/new\.html/);
  assert.match(errorOf(["report", "network.mlir", "-o", "./network.mlir"]), /over .*, which is an input/);
  assert.equal(readFileSync("old.html", "utf8"), "earlier");
  assert.deepEqual(readdirSync("."), files);
});

test("the browser closes", () => browser.close());
