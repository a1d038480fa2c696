#include "tests/compiler/cross/emulator.h"

#include "compiler/support/process.h"

#include <fstream>

namespace ingot::testing {
namespace {

void run(const std::vector<std::string>& command) {
  if (!compiler::run_program(command).succeeded())
    throw Error(command.front() + " failed");
}

void serve_requests(const compiler::Target& target, const compiler::TemporaryFolder& folder) {
  if (!target.is_wasm())
    return run({INGOT_QEMU, "-L", INGOT_CROSS_ROOT, INGOT_CROSS_DRIVER, folder.path()});
  run({INGOT_WASM_CC, "--target=wasm32-wasi", "-Wno-deprecated", INGOT_WASM_DRIVER,
       folder / "model.o", "-o", folder / "driver.wasm"});
  run({INGOT_NODE, "--no-warnings", "--experimental-wasi-unstable-preview1", INGOT_WASM_LAUNCHER,
       folder.path()});
}

} // namespace

std::string why_not_emulated(const std::string& target) {
  if (target == "wasm32")
    return std::string(INGOT_WASM_DRIVER).empty() ? "needs Node, clang and wasi-libc" : "";
  return std::string(INGOT_CROSS_DRIVER).empty() ? "needs qemu-aarch64 and aarch64-linux-gnu-gcc; "
                                                   "on aarch64 itself the host's tests cover it"
                                                 : "";
}

std::vector<Arrays> run_emulated(const Module& module, const compiler::Target& target,
                                 const std::vector<EmulatedCall>& calls, CompileOptions options) {
  compiler::TemporaryFolder folder;
  options.name = "model";
  options.embed_weights |= target.is_wasm(); // its runtime reads no files
  compiler::compile_for(module, target, options).save(folder.path());

  // driver.c describes the two files.
  std::ofstream requests(folder / "requests", std::ios::binary);
  auto write = [&](const void* data, size_t bytes) {
    requests.write(static_cast<const char*>(data), static_cast<std::streamsize>(bytes));
  };
  for (const EmulatedCall& call : calls) {
    requests << call.entry << '\0';
    for (const auto& [name, array] : call.inputs) {
      ingot_tensor header = array.tensor();
      requests << name << '\0';
      write(&header, sizeof header);
      write(array.bytes().data(), array.bytes().size());
    }
  }
  requests.close();

  serve_requests(target, folder);

  std::ifstream replies(folder / "replies", std::ios::binary);
  std::vector<Arrays> results;
  for (const EmulatedCall& call : calls) {
    Arrays& outputs = results.emplace_back();
    for (size_t i = 0; i < call.expected.size(); ++i) {
      std::string name;
      std::getline(replies, name, '\0');
      Array& array = outputs[name] = Array::zeros_like(call.expected.at(name).tensor());
      replies.read(reinterpret_cast<char*>(array.bytes().data()), std::ssize(array.bytes()));
    }
  }
  if (!replies || replies.peek() != EOF)
    throw Error("the emulated program's outputs have the wrong size");
  return results;
}

} // namespace ingot::testing
