#include "compiler/emit/native.h"

#include "compiler/support/diagnostics.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <mutex>

namespace ingot::compiler {
namespace {

// The schedules have already vectorised, unrolled and tiled, so LLVM only tidies up. Its standard
// pipelines would take several times as long to find nothing more.
constexpr llvm::StringLiteral tidy_up =
    "function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop-mssa(loop-rotate,licm),early-cse<memssa>,correlated-propagation,"
    "instcombine<no-verify-fixpoint>,simplifycfg,adce),globaldce,constmerge";

/// With AVX-512, LLVM 22 folds a truncation into a masked store, and then, if the mask is constant
/// and leaves one lane of a register, stores that lane at its old width. So each run of lanes under
/// a constant mask becomes a plain store.
void split_constant_mask(llvm::IntrinsicInst& store) {
  llvm::Value *value = store.getArgOperand(0), *pointer = store.getArgOperand(1);
  auto* mask = llvm::dyn_cast<llvm::Constant>(store.getArgOperand(2));
  auto* type = llvm::cast<llvm::FixedVectorType>(value->getType());
  if (!mask || !type->isIntOrIntVectorTy())
    return;
  llvm::IRBuilder<> ir(&store);
  unsigned lanes = type->getNumElements();
  for (unsigned first = 0, end = 0; first < lanes; first = ++end) {
    while (end < lanes && mask->getAggregateElement(end)->isOneValue())
      ++end;
    if (end > first)
      ir.CreateAlignedStore(
          ir.CreateShuffleVector(value, llvm::createSequentialMask(first, end - first, 0)),
          ir.CreateConstGEP1_32(type->getElementType(), pointer, first), llvm::Align(1));
  }
  store.eraseFromParent();
}

} // namespace

void initialize_llvm() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmPrinters();
  });
}

NativeModule::NativeModule(mlir::ModuleOp module, Target target) : target_(std::move(target)) {
  initialize_llvm();
  llvm::Triple triple(target_.triple);
  std::string problem;
  const llvm::Target* backend = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (!backend)
    throw Error("this build of LLVM cannot compile for " + target_.name + ": " + problem);

  // This fuses what the schedules ask to have fused, and nothing else: otherwise a result would
  // depend on which copy of a loop computed it.
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Standard;
  machine_.reset(
      backend->createTargetMachine(triple, target_.cpu, "", options,
                                   target_.is_wasm() ? llvm::Reloc::Static : llvm::Reloc::PIC_));

  module_ = to_llvm(module, context_);
  module_->setTargetTriple(triple);
  module_->setDataLayout(machine_->createDataLayout());
  if (target_.is_wasm())
    return;
  module_->setPICLevel(llvm::PICLevel::BigPIC);
  // The C library's functions are bound at load, so that a first call does not enter the loader.
  module_->setRtLibUseGOT();
}

void NativeModule::optimize() {
  for (llvm::Function& function : *module_) {
    if (function.isDeclaration())
      continue;
    function.addFnAttr("target-cpu", target_.cpu);
    function.addFnAttr("target-features",
                       "+" + llvm::join(llvm::split(target_.features, ','), ",+"));
    function.addFnAttr("tune-cpu", target_.tune);
    function.addFnAttr("prefer-vector-width", std::to_string(target_.machine.vector_bytes * 8));
    function.setDoesNotThrow();
    function.setUWTableKind(llvm::UWTableKind::Default); // for debuggers and profilers
  }

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(machine_.get());
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager passes;
  if (llvm::Error error = builder.parsePassPipeline(passes, tidy_up))
    throw InternalError(llvm::toString(std::move(error)));
  passes.run(*module_, modules);

  for (llvm::Function& function : *module_)
    if (function.getIntrinsicID() == llvm::Intrinsic::masked_store)
      for (llvm::User* call : llvm::make_early_inc_range(function.users()))
        split_constant_mask(*llvm::cast<llvm::IntrinsicInst>(call));
}

std::string NativeModule::text() const {
  std::string text;
  llvm::raw_string_ostream(text) << *module_;
  return text;
}

std::string NativeModule::assembly() {
  return generate(*llvm::CloneModule(*module_), llvm::CodeGenFileType::AssemblyFile);
}

std::string NativeModule::generate(llvm::Module& module, llvm::CodeGenFileType type) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream out(bytes);
  llvm::legacy::PassManager passes;
  if (machine_->addPassesToEmitFile(passes, out, nullptr, type))
    throw InternalError("LLVM cannot write code for " + target_.triple);
  passes.run(module);
  return bytes.str().str();
}

} // namespace ingot::compiler
