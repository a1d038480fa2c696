// Emits the functions that the runtime calls: each entry point's steps, its shapes and its memory.
#include "passes/cpu/emit/pack.h"
#include "passes/cpu/lower.h"

#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>

using namespace mlir;

namespace ingot::cpu {
namespace {

class ModelEmitter {
public:
  ModelEmitter(graph::ModelOp model, const Machine& machine)
      : model_(model), program_(model, machine), types_(model.getContext()),
        pointer_(LLVM::LLVMPointerType::get(model.getContext())) {}

  Lowered run() {
    Lowered lowered;
    for (graph::VariableOp variable : model_.getOps<graph::VariableOp>()) {
      variable_positions_.try_emplace(variable.getName(), variable_positions_.size());
      RelayoutFunctions& functions = lowered.variables.emplace_back();
      if (std::optional<Panels> panels = Panels::of(variable))
        functions = {emit_relayout(program_, variable.getType(), *panels, true).getName().str(),
                     emit_relayout(program_, variable.getType(), *panels, false).getName().str()};
    }
    // Kernels come first, since entry points need to know the most scratch memory that any takes.
    model_.walk([&](kernel::NestOp nest) {
      kernels_[nest] = emit_kernel(program_, nest);
      frame_slots_ = std::max(frame_slots_, Frame::first_buffer + std::ssize(buffers_of(nest)));
    });
    for (graph::EntryOp entry : model_.getOps<graph::EntryOp>())
      lowered.entries.push_back({emit_run(entry).getName().str(),
                                 emit_extents(entry).getName().str(),
                                 emit_workspace_bytes(entry).getName().str()});
    lowered.scratch_bytes = program_.scratch_bytes;
    lowered.module = std::move(program_.module);
    return lowered;
  }

private:
  using Positions = DenseMap<Value, int64_t>;

  struct Call {
    V sizes, inputs, outputs, variables, workspace, check_values;
    Positions positions; // of inputs and outputs
  };

  LLVM::GlobalOp global(kernel::ConstantOp constant) {
    LLVM::GlobalOp& known = globals_[{constant.getValue(), constant->getAttr(Panels::attribute)}];
    if (known)
      return known;
    std::vector<char> bytes = graph::literal_bytes(cast<DenseElementsAttr>(constant.getValue()));
    if (std::optional<Panels> panels = Panels::of(constant))
      bytes = pack_bytes(bytes, kernel::contents(constant), *panels);
    auto ops = OpBuilder::atBlockBegin(program_.module->getBody());
    known = LLVM::GlobalOp::create(
        ops, constant.getLoc(), LLVM::LLVMArrayType::get(ops.getI8Type(), bytes.size()),
        /*isConstant=*/true, LLVM::Linkage::Internal, program_.symbol("constant"),
        ops.getStringAttr(StringRef(bytes.data(), bytes.size())), /*alignment=*/64);
    return known;
  }

  V address(Code& code, const Call& call, Value buffer) {
    auto from_table = [&](V table, int64_t position) {
      return load(advance(table, pointer_, code.index(position)), pointer_);
    };
    return TypeSwitch<Operation*, V>(buffer.getDefiningOp())
        .Case([&](kernel::InputOp) { return from_table(call.inputs, call.positions.at(buffer)); })
        .Case([&](kernel::OutputOp) { return from_table(call.outputs, call.positions.at(buffer)); })
        .Case([&](kernel::VariableOp op) {
          return from_table(call.variables, variable_positions_.at(op.getName()));
        })
        .Case([&](kernel::ConstantOp op) {
          return V(code, code.emit<LLVM::AddressOfOp>(global(op)));
        })
        .Case([&](kernel::TemporaryOp op) {
          return advance(call.workspace, types_.getI8Type(),
                         program_.evaluate(*op.getOffset(), call.sizes));
        })
        .DefaultUnreachable("not a buffer");
  }

  /// Returns from the function with `status` and a message's values, unless `holds`.
  static void fail_unless(V holds, int64_t status, const Call& call, function_ref<Vs()> values) {
    Code& code = holds.code();
    Region* function = code.ops.getBlock()->getParent();
    Block *failed = &function->emplaceBlock(), *passed = &function->emplaceBlock();
    code.emit<LLVM::CondBrOp>(holds, passed, failed);
    code.ops.setInsertionPointToEnd(failed);
    int64_t position = 0;
    for (V value : values())
      store(value, advance(call.check_values, value.type(), code.index(position++)));
    code.emit<LLVM::ReturnOp>(code.integer(code.ops.getI32Type(), status).value());
    code.ops.setInsertionPointToEnd(passed);
  }

  void emit_steps(Code& code, graph::EntryOp entry, const Call& call, const Frame& frame) {
    auto read = [&](Value buffer) {
      DType dtype = kernel::contents(buffer).getDtype();
      return from_memory(load(address(code, call, buffer), code.memory_type(dtype)), dtype);
    };
    int64_t checks = 0;
    for (Operation& step : *entry.getBody()) {
      code.location = step.getLoc();
      TypeSwitch<Operation*>(&step)
          .Case([&](kernel::NestOp nest) {
            int64_t slot = Frame::first_buffer;
            for (Value buffer : buffers_of(nest))
              frame.set(slot++, address(code, call, buffer));
            code.call(kernels_[nest], {frame.address});
          })
          .Case([&](kernel::CopyOp copy) {
            graph::TensorType type = kernel::contents(copy.getTo());
            V to = address(code, call, copy.getTo()), from = address(code, call, copy.getFrom());
            V bytes =
                program_.evaluate(type.elements() * graph::byte_width(type.getDtype()), call.sizes);
            code.emit<LLVM::MemcpyOp>(to, from, bytes, /*isVolatile=*/false);
          })
          .Case([&](kernel::CheckOp check) {
            fail_unless(read(check.getCondition()), ++checks, call,
                        [&] { return llvm::map_to_vector(check.getValues(), read); });
          })
          .Case([&](kernel::RequireOp require) {
            Vs sides{program_.evaluate(require.getLhs(), call.sizes),
                     program_.evaluate(require.getRhs(), call.sizes)};
            fail_unless(sides[0] == sides[1], ++checks, call, [&] { return sides; });
          });
    }
  }

  LLVM::LLVMFuncOp emit_run(graph::EntryOp entry) {
    SmallVector<Type> parameters(10, pointer_);
    parameters[8] = types_.getI64Type();
    auto build = [&](Code& code, const Vs& x) {
      Call call{x[0], x[1], x[2], x[3], x[4], x[9], Positions()};
      for (auto [position, input] : llvm::enumerate(entry.getOps<kernel::InputOp>()))
        call.positions[input->getResult(0)] = static_cast<int64_t>(position);
      for (auto [position, output] : llvm::enumerate(entry.getOps<kernel::OutputOp>()))
        call.positions[output->getResult(0)] = static_cast<int64_t>(position);

      Frame frame({code, code.emit<LLVM::AllocaOp>(pointer_, code.index_type(),
                                                   code.index(frame_slots_), /*alignment=*/8)});
      frame.set(Frame::sizes, call.sizes);
      frame.set(Frame::scratch, x[5]);
      frame.set(Frame::scratch_stride, code.index(program_.scratch_bytes));
      frame.set(Frame::parallel_for, x[6]);
      frame.set(Frame::pool, x[7]);
      frame.set(Frame::threads, x[8]);
      emit_steps(code, entry, call, frame);
      return code.integer(types_.getI32Type(), 0);
    };
    return program_.define("steps", entry.getLoc(), parameters, types_.getI32Type(), build);
  }

  LLVM::LLVMFuncOp emit_extents(graph::EntryOp entry) {
    Sizes extents;
    for (Value input : entry.getOps<kernel::InputOp>())
      llvm::append_range(extents, kernel::contents(input).getShape());
    for (Value output : entry.getOps<kernel::OutputOp>())
      llvm::append_range(extents, kernel::contents(output).getShape());
    return program_.define("extents", entry.getLoc(), {pointer_, pointer_}, {},
                           [&](Code& code, const Vs& x) {
                             int64_t position = 0;
                             for (const Size& extent : extents) {
                               V value = program_.evaluate(extent, x[0]);
                               store(value, advance(x[1], value.type(), code.index(position++)));
                             }
                             return V();
                           });
  }

  LLVM::LLVMFuncOp emit_workspace_bytes(graph::EntryOp entry) {
    Size bytes = (*entry.getOps<kernel::WorkspaceOp>().begin()).getBytes();
    return program_.define("workspace_bytes", entry.getLoc(), pointer_, types_.getI64Type(),
                           [&](Code&, const Vs& x) { return program_.evaluate(bytes, x[0]); });
  }

  graph::ModelOp model_;
  Program program_;
  Builder types_;
  Type pointer_;
  int64_t frame_slots_ = Frame::first_buffer;
  llvm::StringMap<int64_t> variable_positions_;
  DenseMap<Operation*, LLVM::LLVMFuncOp> kernels_;
  DenseMap<std::pair<Attribute, Attribute>, LLVM::GlobalOp> globals_;
};

} // namespace

Lowered lower(graph::ModelOp model, const Machine& machine) {
  model.getContext()
      ->loadDialect<arith::ArithDialect, LLVM::LLVMDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  return ModelEmitter(model, machine).run();
}

} // namespace ingot::cpu
