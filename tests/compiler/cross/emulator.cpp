#include "tests/compiler/cross/emulator.h"

#include "compiler/support/process.h"

#include <fstream>

namespace ingot::testing {

std::optional<Emulator> Emulator::find() {
  std::string driver = INGOT_CROSS_DRIVER;
  return driver.empty() ? std::nullopt : std::optional(Emulator(driver));
}

std::vector<Arrays> Emulator::run(const Module& module, const std::vector<Call>& calls,
                                  const std::string& target) const {
  compiler::TemporaryFolder folder;
  compiler::compile_for(module, miniature(compiler::find_target(target)), {}).save(folder.path());

  // driver.c describes the two files.
  std::ofstream requests(folder / "requests", std::ios::binary);
  auto write = [&](const void* data, size_t bytes) {
    requests.write(static_cast<const char*>(data), static_cast<std::streamsize>(bytes));
  };
  for (const Call& call : calls) {
    requests << call.entry << '\0';
    for (const auto& [name, array] : call.inputs) {
      ingot_tensor header = array.tensor();
      requests << name << '\0';
      write(&header, sizeof header);
      write(array.bytes().data(), array.bytes().size());
    }
  }
  requests.close();

  if (!compiler::run_program({INGOT_QEMU, "-L", INGOT_CROSS_ROOT, driver_, folder.path()})
           .succeeded())
    throw Error("the emulated program failed");

  std::ifstream replies(folder / "replies", std::ios::binary);
  std::vector<Arrays> results;
  for (const Call& call : calls) {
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
