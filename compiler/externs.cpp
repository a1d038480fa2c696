#include "compiler/externs.h"

#include "compiler/support/process.h"
#include "dialects/graph/location.h"

#include <ingot/error.h>
#include <llvm/Object/ObjectFile.h>

namespace ingot::compiler {
namespace {

bool defines(const std::string& object, llvm::StringRef name) {
  using llvm::object::SymbolRef;
  auto file = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile({object, ""}));
  return file && llvm::any_of((*file)->symbols(), [&](const SymbolRef& symbol) {
           uint32_t flags = llvm::expectedToOptional(symbol.getFlags()).value_or(0);
           return llvm::expectedToOptional(symbol.getName()) == name &&
                  (flags & SymbolRef::SF_Global) && !(flags & SymbolRef::SF_Undefined);
         });
}

} // namespace

void compile_definitions(graph::ModelOp model, const Target& target) {
  llvm::DenseMap<std::pair<mlir::Attribute, mlir::Type>, graph::ExternCode> compiled;
  model.walk([&](graph::ExternOp op) {
    if (!op.getDefinition() || graph::ExternCode::of(op))
      return;
    auto types = mlir::FunctionType::get(op.getContext(), op->getOperandTypes(), op.getType());
    auto [code, is_new] = compiled.try_emplace({op.getDefinitionAttr(), types});
    if (is_new)
      code->second = definition_of(op).compile(
          op, {.name = target.name, .prefix = "ingot_op" + std::to_string(compiled.size())});
    code->second.attach(op);
  });
}

std::set<std::string> c_sources(graph::ModelOp model) {
  std::set<std::string> sources;
  model.walk([&](graph::ExternOp op) {
    if (!op.getSource().empty())
      sources.insert(op.getSource().str());
  });
  return sources;
}

void compile_c_source(const std::string& source, const Target& target,
                      const std::filesystem::path& output, bool shared) {
  std::vector<std::string> command =
      target.is_native()
          ? command_from_environment("CC", "cc")
          : std::vector<std::string>{INGOT_LLVM_TOOLS "/clang", "--target=" + target.triple};
  if (target.cpu != "generic")
    command.push_back("-march=" + target.cpu);
  if (target.is_wasm()) // clang warns that it has a newer name for the system of Debian's wasi-libc
    command.insert(command.end(), {"-msimd128", "-Wno-deprecated"});
  else
    command.emplace_back("-fPIC");
  command.insert(command.end(), {"-O2", "-ffp-contract=off", shared ? "-shared" : "-c",
                                 std::filesystem::absolute(source), "-o", output});
  if (shared)
    command.emplace_back("-lm");
  if (!run_program(command).succeeded())
    throw Error(command[0] + " could not compile " + source);
}

Programs extern_programs(graph::ModelOp model, const Target& target) {
  Programs programs;
  llvm::StringMap<graph::ExternOp> c_functions;
  model.walk([&](graph::ExternOp op) {
    if (std::optional<graph::ExternCode> code = graph::ExternCode::of(op)) {
      for (const graph::ExternCode::Call& call : code->calls)
        programs[code->program].insert(call.function);
      return;
    }
    if (target.gpu)
      graph::fail_at(op.getLoc(), "the C function " + op.getName() +
                                      " cannot run on a GPU; write it as a Halide op");
    graph::ExternOp first = c_functions.try_emplace(op.getName(), op).first->second;
    if (first.getSource() != op.getSource() || first->getNumOperands() != op->getNumOperands() ||
        first.getSizes().size() != op.getSizes().size())
      graph::fail_at(op.getLoc(), "the C function " + op.getName() +
                                      " has another source or other parameters at " +
                                      graph::describe(first.getLoc()));
  });
  for (const std::string& source : c_sources(model)) {
    TemporaryFolder folder;
    compile_c_source(source, target, folder / "source.o");
    std::string object = read_file(folder / "source.o");
    for (auto& [name, op] : c_functions) {
      if (op.getSource() != source)
        continue;
      if (!defines(object, name))
        graph::fail_at(op.getLoc(), source + " defines no C function " + name);
      programs[object].insert(name.str());
    }
  }
  return programs;
}

} // namespace ingot::compiler
