#include "tests/support/backends.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace ingot::testing {
namespace {

/// Memory that ends where a page without access begins, and follows another such page.
class GuardedMemory {
public:
  explicit GuardedMemory(size_t bytes) {
    auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    size_t usable = (bytes + page - 1) / page * page;
    length_ = usable + 2 * page;
    start_ =
        static_cast<char*>(mmap(nullptr, length_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (start_ == MAP_FAILED || mprotect(start_ + page, usable, PROT_READ | PROT_WRITE) != 0)
      throw std::bad_alloc();
    std::memset(start_ + page, 0xA5, usable);
    data_ = start_ + page + usable - bytes;
  }
  ~GuardedMemory() { munmap(start_, length_); }
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;

  std::byte* data() const { return reinterpret_cast<std::byte*>(data_); }

private:
  char *start_, *data_;
  size_t length_;
};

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

Arrays call_guarded(runtime::Context& context, const std::string& entry, const Arrays& inputs) {
  const runtime::Model& model = context.weights().model();
  int32_t index = model.find_entry(entry);
  const runtime::EntryInfo& info = model.entries()[index];

  std::vector<std::unique_ptr<GuardedMemory>> memory;
  auto guard = [&](const Array& array) {
    ingot_tensor view = array.tensor();
    view.data = memory.emplace_back(std::make_unique<GuardedMemory>(array.bytes().size()))->data();
    return view;
  };
  std::vector<ingot_tensor> in, out(info.outputs.size(), INGOT_INIT(ingot_tensor));
  for (const runtime::TensorInfo& input : info.inputs) {
    in.push_back(guard(inputs.at(input.name)));
    std::ranges::copy(inputs.at(input.name).bytes(), memory.back()->data());
  }
  runtime::check(ingot_output_shapes(context.handle(), index, in.data(),
                                     static_cast<int32_t>(in.size()), out.data(),
                                     static_cast<int32_t>(out.size())));
  for (ingot_tensor& output : out)
    output = guard(Array::zeros_like(output));

  context.call(index, in, out);

  Arrays outputs;
  for (size_t i = 0; i < out.size(); ++i) {
    Array& output = outputs[info.outputs[i].name] = Array::zeros_like(out[i]);
    std::copy_n(static_cast<std::byte*>(out[i].data), output.bytes().size(),
                output.bytes().begin());
  }
  return outputs;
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
