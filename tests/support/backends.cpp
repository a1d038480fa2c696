#include "tests/support/backends.h"

namespace ingot::testing {
namespace {

std::vector<Backend> make_backends() {
  compiler::Target host = compiler::find_target("host");
  std::vector<Backend> all{{"host", host}, {"unoptimized", host, false}};
  for (auto [name, machine] : {std::pair("sse4", cpu::sse4), std::pair("avx2", cpu::avx2),
                               std::pair("avx512", cpu::avx512), std::pair("neon", cpu::neon)}) {
    compiler::Target target = host;
    target.machine = machine;
    target.machine.has_fma = machine.has_fma && host.machine.has_fma;
    all.push_back({std::string("small_") + name, miniature(target)});
  }
  return all;
}

} // namespace

CompiledModule Backend::compile(const Module& module) const {
  return compiler::compile_for(module, target, {.optimize = optimize});
}

const std::vector<Backend>& backends() {
  static const std::vector<Backend> all = make_backends();
  return all;
}

compiler::Target miniature(compiler::Target target) {
  target.machine.l1_bytes = 4 << 10;
  target.machine.l2_bytes = 8 << 10;
  target.machine.cycles_per_part = 4;
  return target;
}

Array evaluate(const std::vector<Array>& inputs,
               const std::function<Tensor(const std::vector<Tensor>&)>& expression,
               Accuracy accuracy) {
  Module module("expression");
  Arrays given;
  module.entry("main", [&](Entry& e) {
    std::vector<Tensor> variables, constants;
    for (const Array& input : inputs) {
      std::string name = "x" + std::to_string(given.size());
      Shape shape(input.shape().begin(), input.shape().end());
      given[name] = input;
      variables.push_back(e.input(name, input.dtype(), shape));
      constants.push_back(detail::constant(input.dtype(), shape, input.bytes().data(), input.size(),
                                           Location::current()));
    }
    e.output("computed", expression(variables));
    e.output("folded", expression(constants));
  });

  Array expected = Interpreter(module).call("main", given).at("computed");
  runtime::Context context(compile(module).load());
  Arrays outputs = call_guarded(context, "main", given);
  EXPECT_TRUE(agree(outputs.at("computed"), expected, accuracy));
  EXPECT_TRUE(agree(outputs.at("folded"), expected, accuracy)) << "with constant inputs";
  return outputs.at("computed");
}

} // namespace ingot::testing
