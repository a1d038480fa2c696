// Usage: node launch.mjs FOLDER. Runs FOLDER/driver.wasm on that folder.
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const folder = process.argv[2];
const wasi = new WASI({
  version: "preview1",
  args: ["driver", "/model"],
  preopens: { "/model": folder },
  returnOnExit: true,
});
const { instance } = await WebAssembly.instantiate(readFileSync(`${folder}/driver.wasm`), {
  wasi_snapshot_preview1: wasi.wasiImport,
});
process.exitCode = wasi.start(instance);
