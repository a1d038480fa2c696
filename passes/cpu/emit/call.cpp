// Calls of the functions behind users' ops.
#include "passes/cpu/emit/observer.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

LLVM::LLVMFuncOp declare(Program& program, kernel::CallOp call, const Vs& arguments) {
  auto type =
      LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(call.getContext()),
                                  llvm::map_to_vector(arguments, [](V v) { return v.type(); }));
  if (auto known = program.module->lookupSymbol<LLVM::LLVMFuncOp>(call.getFunction()))
    return known;
  auto ops = OpBuilder::atBlockBegin(program.module->getBody());
  return LLVM::LLVMFuncOp::create(ops, call.getLoc(), call.getFunction(), type);
}

/// `share` follows the arguments that every call has.
void call_function(Program& program, kernel::CallOp call, Frame frame, const Vs& share) {
  SetVector<Value> buffers = buffers_of(call);
  Vs arguments;
  for (Value buffer : call->getOperands())
    arguments.push_back(
        frame.pointer(Frame::first_buffer + (llvm::find(buffers, buffer) - buffers.begin())));
  for (const Size& scalar : call.getScalars())
    arguments.push_back(program.evaluate(scalar, frame.pointer(Frame::sizes)));
  arguments.append(share);
  frame.address.code().call(declare(program, call, arguments), arguments);
}

LLVM::LLVMFuncOp emit_task(Program& program, kernel::CallOp call, Type pointer) {
  program.scratch_bytes =
      std::max<int64_t>(program.scratch_bytes, llvm::alignTo(call.getLocalBytes(), cache_line));
  auto build = [&](Code& code, const Vs& arguments) {
    Frame frame(arguments[0]);
    V part = convert<arith::ExtUIOp>(arguments[1], code.index_type());
    V parts = frame.integer(Frame::parts);
    V count = program.evaluate(call.getBlocks().front(), frame.pointer(Frame::sizes));
    V scratch = advance(frame.pointer(Frame::scratch), code.ops.getI8Type(),
                        part * frame.integer(Frame::scratch_stride));
    call_function(program, call, frame,
                  {count * part / parts, count * (part + 1) / parts, scratch});
    return V();
  };
  return program.define("task", call.getLoc(), {pointer, IntegerType::get(call.getContext(), 32)},
                        {}, build);
}

} // namespace

LLVM::LLVMFuncOp emit_call(Program& program, kernel::CallOp call) {
  Type pointer = LLVM::LLVMPointerType::get(call.getContext());
  return program.define("call", call.getLoc(), pointer, {}, [&](Code&, const Vs& arguments) {
    Frame frame(arguments[0]);
    if (call.getBlocks().empty())
      call_function(program, call, frame, {});
    else
      run_in_parts(frame, emit_task(program, call, pointer),
                   program.evaluate(call.getBlocks().front(), frame.pointer(Frame::sizes)));
    report_step(program, frame, call);
    return V();
  });
}

} // namespace ingot::cpu
