// Usage: node classify.mjs fashion.wasm
// Classifies Fashion-MNIST's test images. Only the reading of files is Node's own.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const [PIXELS, CLASSES, BATCH] = [784, 10, 100];

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const model = instance.exports;

function check(status) {
  if (status === 0) return;
  const bytes = new Uint8Array(model.memory.buffer, model.error_address());
  throw new Error(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
}

model._initialize();
check(model.open_model());
// Opening grows the memory, which ends any earlier view of it. Calls never do.
const images = new Float32Array(model.memory.buffer, model.images_address(), BATCH * PIXELS);
const probs = new Float32Array(model.memory.buffer, model.probs_address(), BATCH * CLASSES);

const folder = process.env.FASHION_MNIST_DIR ?? "/usr/share/datasets/fashion-mnist";
const read = (name, header) => gunzipSync(readFileSync(`${folder}/${name}.gz`)).subarray(header);
const pixels = read("t10k-images-idx3-ubyte", 16);
const labels = read("t10k-labels-idx1-ubyte", 8);

let correct = 0;
for (let first = 0; first < labels.length; first += BATCH) {
  const batch = Math.min(BATCH, labels.length - first);
  for (let i = 0; i < batch * PIXELS; i++) images[i] = pixels[first * PIXELS + i] / 255;
  check(model.predict(batch));
  for (let i = 0; i < batch; i++) {
    const row = probs.subarray(i * CLASSES, (i + 1) * CLASSES);
    correct += row.indexOf(Math.max(...row)) === labels[first + i];
  }
}
console.log(`test accuracy ${((100 * correct) / labels.length).toFixed(2)}%`);
