#include "compiler/halide/scalars.h"

#include <mlir/Dialect/SCF/IR/SCF.h>

namespace ingot::gpu {
namespace {

namespace arith = mlir::arith;
namespace LLVM = mlir::LLVM;
using Halide::cast;
using Halide::Int;
using Halide::reinterpret;
using Halide::strict_float;
using Halide::UInt;

Halide::Type type_of(mlir::Value value) {
  mlir::Type type = value.getType();
  auto bits = static_cast<int>(type.getIntOrFloatBitWidth());
  return type.isF32() || type.isF64() ? Halide::Float(bits) : UInt(bits);
}

Expr with_bits(Halide::Type type, uint64_t bits) {
  Expr word = ir::UIntImm::make(UInt(type.bits()), bits);
  return type.is_float() ? reinterpret(type, word) : word;
}

Expr bits_of(const Expr& x) { return reinterpret(UInt(x.type().bits()), x); }

/// Halide would fold a cast of a constant by rules of its own.
Expr convert(Halide::Type type, const Expr& x) {
  return x.type() == type ? x : ir::Cast::make(type, x);
}

/// Bools count as bytes in arithmetic, and a signed true is -1.
Expr as_unsigned(const Expr& x) { return x.type().is_bool() ? convert(UInt(8), x) : x; }
Expr as_signed(const Expr& x) {
  return x.type().is_bool() ? -convert(Int(8), x) : convert(Int(x.type().bits()), x);
}
Expr wrapped(Halide::Type type, const Expr& x) {
  if (type.is_bool() && !x.type().is_bool())
    return (convert(UInt(8), x) & Expr(uint8_t{1})) != 0;
  return convert(type, x);
}

Expr external(Halide::Type type, const std::string& name, const std::vector<Expr>& operands) {
  return ir::Call::make(type, name, operands, ir::Call::PureExtern);
}

/// A function that OpenCL C has, and that is an intrinsic of LLVM's for PTX.
Expr builtin(Api api, const char* in_opencl, const char* in_llvm,
             const std::vector<Expr>& operands) {
  Halide::Type type = operands.front().type();
  std::string name = api == Api::opencl
                         ? in_opencl
                         : "llvm." + std::string(in_llvm) + ".f" + std::to_string(type.bits());
  return external(type, name, operands);
}

/// Halide links libdevice with subnormal f32s flushed to zero, so only its f64 functions are used.
Expr library(Api api, const std::string& name, std::vector<Expr> operands) {
  Halide::Type type = operands.front().type();
  if (api == Api::opencl)
    return external(type, name, operands);
  for (Expr& operand : operands)
    operand = convert(Halide::Float(64), operand);
  return convert(type, external(Halide::Float(64), "__nv_" + name, operands));
}

class Translator {
public:
  explicit Translator(Code& code) : code_(code), api_(code.machine.api) {}

  std::vector<Expr> run(mlir::Block& block, llvm::ArrayRef<Expr> arguments) {
    for (auto [argument, value] : llvm::zip_equal(block.getArguments(), arguments))
      values_[argument] = code_.let(value);
    for (mlir::Operation& op : llvm::drop_end(block)) {
      if (op.getNumRegions() > 0) {
        run_regions(&op);
      } else if (!op.use_empty()) {
        Expr value = translate(&op, all(op.getOperands()));
        values_[op.getResult(0)] = op.hasOneUse() ? value : code_.let(value);
      }
    }
    return all(block.back().getOperands());
  }

private:
  std::vector<Expr> all(mlir::ValueRange values) {
    std::vector<Expr> found;
    for (mlir::Value value : values)
      found.push_back(values_.at(value));
    return found;
  }

  /// A branch or a loop, whose results are variables.
  void run_regions(mlir::Operation* op) {
    auto results = llvm::map_to_vector(
        op->getResults(), [&](mlir::Value result) { return code_.registers(type_of(result), 1); });
    auto assign = [&](const std::vector<Expr>& values) {
      for (auto [variable, value] : llvm::zip_equal(results, values))
        variable.set(value);
    };
    if (auto branch = llvm::dyn_cast<mlir::scf::IfOp>(op)) {
      code_.when(
          values_.at(branch.getCondition()), [&] { assign(run(*branch.thenBlock(), {})); },
          [&] { assign(run(*branch.elseBlock(), {})); });
    } else {
      auto loop = llvm::cast<mlir::scf::ForOp>(op); // from 0, by 1
      assign(all(loop.getInitArgs()));
      code_.loop(values_.at(loop.getUpperBound()), [&](const Expr& i) {
        std::vector<Expr> arguments{cast<uint64_t>(i)};
        for (const Array& variable : results)
          arguments.push_back(variable.get());
        assign(run(*loop.getBody(), arguments));
      });
    }
    for (auto [result, variable] : llvm::zip(op->getResults(), results))
      values_[result] = variable.get();
  }

  Expr translate(mlir::Operation* op, const std::vector<Expr>& operands) {
    Halide::Type type = type_of(op->getResult(0));
    if (auto literal = llvm::dyn_cast<arith::ConstantOp>(op)) {
      auto number = llvm::dyn_cast<mlir::FloatAttr>(literal.getValue());
      llvm::APInt bits = number ? number.getValue().bitcastToAPInt()
                                : llvm::cast<mlir::IntegerAttr>(literal.getValue()).getValue();
      return with_bits(type, bits.getZExtValue());
    }
    if (llvm::isa<arith::SelectOp>(op))
      return ir::Select::make(operands[0], operands[1], operands[2]);
    if (llvm::isa<mlir::CastOpInterface>(op))
      return conversion(op, operands.front(), type);
    if (operands.front().type().is_float())
      return on_floats(op, operands);
    return wrapped(type, on_integers(op, operands.front(), operands.back()));
  }

  Expr conversion(mlir::Operation* op, const Expr& x, Halide::Type type) {
    if (llvm::isa<arith::ExtFOp>(op) && op->getOperand(0).getType().isF16())
      return external(type, "llvm.convert.from.fp16.f32", {x});
    if (llvm::isa<arith::TruncFOp>(op) && op->getResult(0).getType().isF16())
      return external(type, "llvm.convert.to.fp16.f32", {x});
    return llvm::TypeSwitch<mlir::Operation*, Expr>(op)
        .Case([&](arith::BitcastOp) { return x.type() == type ? x : reinterpret(type, x); })
        .Case(
            [&](arith::ExtSIOp) { return convert(type, convert(Int(type.bits()), as_signed(x))); })
        .Case([&](arith::SIToFPOp) { return convert(type, as_signed(x)); })
        .Case([&](arith::FPToSIOp) { return convert(type, convert(Int(type.bits()), x)); })
        .Default([&](mlir::Operation*) { return wrapped(type, as_unsigned(x)); });
  }

  /// NaN wins, and +0 is above -0.
  Expr extremum(Expr a, Expr b, bool greatest) {
    a = code_.let(a), b = code_.let(b);
    Expr tie = reinterpret(a.type(), greatest ? bits_of(a) & bits_of(b) : bits_of(a) | bits_of(b));
    Expr a_wins = strict_float(greatest ? b < a : a < b) || !strict_float(a == a);
    return select(strict_float(a == b), tie, select(a_wins, a, b));
  }

  Expr on_floats(mlir::Operation* op, const std::vector<Expr>& x) {
    // Halide would go through the whole of each operand again, to make it strict.
    Expr a = code_.let(x.front()), b = x.size() > 1 ? code_.let(x[1]) : a;
    Halide::Type type = a.type();
    Expr sign = with_bits(UInt(type.bits()), uint64_t{1} << (type.bits() - 1));
    return llvm::TypeSwitch<mlir::Operation*, Expr>(op)
        .Case([&](arith::AddFOp) { return strict_float(ir::Add::make(a, b)); })
        .Case([&](arith::SubFOp) { return strict_float(ir::Sub::make(a, b)); })
        .Case([&](arith::MulFOp) {
          // LLVM and ptxas would each fuse a plain product with a sum that follows it.
          return api_ == Api::cuda
                     ? external(type,
                                type.bits() == 32 ? "llvm.nvvm.mul.rn.f" : "llvm.nvvm.mul.rn.d",
                                {a, b})
                     : strict_float(ir::Mul::make(a, b));
        })
        .Case([&](arith::DivFOp) { return strict_float(ir::Div::make(a, b)); })
        .Case([&](arith::NegFOp) { return reinterpret(type, bits_of(a) ^ sign); })
        .Case([&](arith::MaximumFOp) { return extremum(a, b, true); })
        .Case([&](arith::MinimumFOp) { return extremum(a, b, false); })
        .Case([&](arith::CmpFOp test) { return compare(test.getPredicate(), a, b); })
        .Case([&](LLVM::FMAOp) { return fma(code_, a, b, x[2]); })
        .Case([&](LLVM::FAbsOp) { return reinterpret(type, bits_of(a) & ~sign); })
        .Case([&](LLVM::CopySignOp) {
          return reinterpret(type, (bits_of(a) & ~sign) | (bits_of(b) & sign));
        })
        .Case([&](LLVM::SqrtOp) { return builtin(api_, "sqrt", "sqrt", {a}); })
        .Case([&](LLVM::FFloorOp) { return builtin(api_, "floor", "floor", {a}); })
        .Case([&](LLVM::FCeilOp) { return builtin(api_, "ceil", "ceil", {a}); })
        .Case([&](LLVM::FTruncOp) { return builtin(api_, "trunc", "trunc", {a}); })
        .Case([&](LLVM::RoundEvenOp) { return builtin(api_, "rint", "nearbyint", {a}); })
        .Case([&](arith::RemFOp) { return library(api_, "fmod", {a, b}); })
        .Case([&](LLVM::PowOp) { return library(api_, "pow", {a, b}); })
        .Case([&](LLVM::SinOp) { return library(api_, "sin", {a}); })
        .Case([&](LLVM::CosOp) { return library(api_, "cos", {a}); })
        .DefaultUnreachable("an op on floats without a translation");
  }

  static Expr compare(arith::CmpFPredicate kind, const Expr& a, const Expr& b) {
    using enum arith::CmpFPredicate;
    if (kind == OLT || kind == OLE)
      return strict_float(kind == OLT ? a < b : a <= b);
    assert(kind == OEQ || kind == UNE);
    return kind == OEQ ? strict_float(a == b) : !strict_float(a == b);
  }

  static Expr compare(arith::CmpIPredicate kind, Expr a, Expr b) {
    using enum arith::CmpIPredicate;
    bool is_signed = llvm::is_contained({slt, sle, sgt, sge}, kind);
    a = is_signed ? as_signed(a) : as_unsigned(a);
    b = is_signed ? as_signed(b) : as_unsigned(b);
    if (kind == eq || kind == ne)
      return kind == eq ? a == b : a != b;
    if (llvm::is_contained({sgt, sge, ugt, uge}, kind))
      std::swap(a, b);
    return llvm::is_contained({slt, sgt, ult, ugt}, kind) ? a < b : a <= b;
  }

  Expr on_integers(mlir::Operation* op, const Expr& first, const Expr& second) {
    if (auto test = llvm::dyn_cast<arith::CmpIOp>(op))
      return compare(test.getPredicate(), first, second);
    if (first.type().is_bool() && llvm::isa<arith::AndIOp, arith::OrIOp>(op))
      return llvm::isa<arith::AndIOp>(op) ? ir::And::make(first, second)
                                          : ir::Or::make(first, second);
    Expr a = as_unsigned(first), b = as_unsigned(second);
    auto shift = [&](ir::Call::IntrinsicOp kind, const Expr& x) {
      return intrinsic(x.type(), kind, {x, b});
    };
    return llvm::TypeSwitch<mlir::Operation*, Expr>(op)
        .Case([&](arith::AddIOp) { return a + b; })
        .Case([&](arith::SubIOp) { return a - b; })
        .Case([&](arith::MulIOp) {
          // C would multiply two shorts as ints, which can overflow.
          Halide::Type wide = UInt(std::max(a.type().bits(), 32));
          return convert(wide, a) * convert(wide, b);
        })
        .Case([&](arith::DivUIOp) { return truncating_div(a, b); })
        .Case([&](arith::DivSIOp) { return truncating_div(as_signed(first), as_signed(second)); })
        .Case([&](arith::AndIOp) { return a & b; })
        .Case([&](arith::OrIOp) { return a | b; })
        .Case([&](arith::XOrIOp) { return a ^ b; })
        .Case([&](arith::ShLIOp) { return shift(ir::Call::shift_left, a); })
        .Case([&](arith::ShRUIOp) { return shift(ir::Call::shift_right, a); })
        .Case([&](arith::ShRSIOp) { return shift(ir::Call::shift_right, as_signed(first)); })
        .Case([&](arith::MinUIOp) { return min(a, b); })
        .Case([&](arith::MaxUIOp) { return max(a, b); })
        .Case([&](arith::MinSIOp) { return min(as_signed(first), as_signed(second)); })
        .Case([&](arith::MaxSIOp) { return max(as_signed(first), as_signed(second)); })
        .Case([&](LLVM::CountLeadingZerosOp) {
          return api_ == Api::opencl ? external(a.type(), "clz", {a}) : count_leading_zeros(a);
        })
        .DefaultUnreachable("an op on integers without a translation");
  }

  Code& code_;
  Api api_;
  llvm::DenseMap<mlir::Value, Expr> values_;
};

Expr translate(Code& code, llvm::ArrayRef<Expr> operands,
               llvm::function_ref<V(cpu::Code&, const Vs&)> formula) {
  const cpu::Machine scalar{.has_fma = true, .converts_f16 = code.machine.api == Api::cuda};
  mlir::Block block;
  mlir::OpBuilder ops(code.context);
  ops.setInsertionPointToEnd(&block);
  cpu::Code emitter(ops, ops.getUnknownLoc(), scalar);
  Vs arguments;
  for (const Expr& operand : operands) {
    Halide::Type type = operand.type();
    assert(!type.is_int());
    mlir::Type same = type.is_float() ? emitter.value_type(type.bits() == 32 ? f32 : f64)
                                      : ops.getIntegerType(type.bits());
    arguments.emplace_back(emitter, block.addArgument(same, ops.getUnknownLoc()));
  }
  emitter.emit<mlir::scf::YieldOp>(formula(emitter, arguments).value());
  return code.let(Translator(code).run(block, operands).front());
}

} // namespace

Expr compute(Code& code, llvm::ArrayRef<Expr> operands, llvm::function_ref<V(const Vs&)> formula) {
  return translate(code, operands, [&](cpu::Code&, const Vs& x) { return formula(x); });
}

Expr constant(graph::ConstantOp op) {
  DType dtype = op.getType().getDtype();
  llvm::APInt bits = graph::is_float(dtype)
                         ? op.elements().getSplatValue<llvm::APFloat>().bitcastToAPInt()
                         : op.elements().getSplatValue<llvm::APInt>();
  return with_bits(value_type(dtype), bits.getZExtValue());
}

Expr fma(const Code& code, const Expr& a, const Expr& b, const Expr& c) {
  if (a.type().is_float())
    return builtin(code.machine.api, "fma", "fma", {a, b, c});
  Halide::Type wide = UInt(std::max(a.type().bits(), 32));
  return convert(a.type(), convert(wide, a) * convert(wide, b)) + c;
}

Expr combine(Code& code, graph::Reduction kind, DType dtype, const Expr& a, const Expr& b) {
  return compute(code, {a, b}, [&](const Vs& x) { return cpu::combine(kind, dtype, x[0], x[1]); });
}

Expr identity(Code& code, graph::Reduction kind, DType dtype) {
  return translate(
      code, {}, [&](cpu::Code& emitter, const Vs&) { return cpu::identity(emitter, kind, dtype); });
}

} // namespace ingot::gpu
