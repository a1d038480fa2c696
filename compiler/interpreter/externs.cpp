#include "compiler/interpreter/externs.h"

#include "compiler/externs.h"
#include "compiler/support/process.h"
#include "dialects/graph/location.h"

#include <dlfcn.h>
#include <mutex>

namespace ingot::interpreter {
namespace {

/// Each text is compiled once, and stays loaded.
void* load_source(const std::string& source) {
  static std::mutex mutex;
  static std::map<std::string, void*> libraries;
  std::scoped_lock lock(mutex);
  void*& library = libraries[source + '\0' + compiler::read_file(source)];
  if (!library) {
    compiler::TemporaryFolder folder;
    compiler::compile_c_source(source, compiler::find_target("host"), folder / "source.so",
                               /*shared=*/true);
    library = dlopen((folder / "source.so").c_str(), RTLD_NOW | RTLD_LOCAL);
  }
  if (!library)
    throw Error("cannot load " + source + ": " + dlerror());
  return library;
}

template <size_t... positions>
void call_with_words(void* function, llvm::ArrayRef<uint64_t> words,
                     std::index_sequence<positions...>) {
  // Pointers and i64s are passed alike, and a function ignores the arguments that it does not have.
  reinterpret_cast<void (*)(decltype(uint64_t{positions})...)>(function)(words[positions]...);
}

void call_c_function(graph::ExternOp op, const Environment& environment,
                     llvm::ArrayRef<void*> data) {
  void* library = op.getSource().empty() ? RTLD_DEFAULT : load_source(op.getSource().str());
  void* function = dlsym(library, op.getName().str().c_str());
  if (!function)
    graph::fail_at(op.getLoc(), "the C function " + op.getName() + " is not defined");
  auto words = llvm::map_to_vector(
      data, [](void* pointer) -> uint64_t { return reinterpret_cast<uintptr_t>(pointer); });
  llvm::append_range(words, environment.evaluate(op.getSizes()));
  words.resize(graph::max_c_parameters);
  call_with_words(function, words, std::make_index_sequence<graph::max_c_parameters>());
}

} // namespace

void call_extern(graph::ExternOp op, const Environment& environment,
                 llvm::ArrayRef<const Tensor*> inputs, Tensor& result) {
  auto arrays =
      llvm::map_to_vector<2>(inputs, [](const Tensor* input) { return input->to_array(); });
  arrays.push_back(result.to_array());
  auto data = llvm::map_to_vector(
      arrays, [](runtime::Array& array) -> void* { return array.bytes().data(); });
  if (op.getDefinition())
    definition_of(op).evaluate(
        op, [&](const Size& size) { return environment.evaluate(size); }, data);
  else
    call_c_function(op, environment, data);
  result = Tensor(arrays.back());
}

} // namespace ingot::interpreter
