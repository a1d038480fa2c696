#include "compiler/halide/body.h"

#include "compiler/halide/scalars.h"

namespace ingot::gpu {

using Halide::cast;

Nest::Nest(Launcher& launcher, kernel::NestOp op)
    : launcher(launcher), op(op), extents(op.extents()), dependence(op),
      stores(llvm::to_vector(op.getOps<kernel::StoreOp>())) {}

bool Nest::lies_along(const OpSet& ops, unsigned loop, unsigned other) const {
  return scatter_of(ops, loop, dependence, launcher.bounds) <=
         scatter_of(ops, other, dependence, launcher.bounds);
}

int Nest::overlap(const OpSet& ops, int limit) {
  constexpr int64_t budget = 128; // instructions, which stand for the registers that they take
  int64_t cost = 1;
  for (mlir::Operation* op : ops)
    cost += llvm::isa<kernel::LoadOp>(op) ? 4 : kernel::cost_of(op);
  return static_cast<int>(llvm::bit_floor<uint64_t>(std::clamp<int64_t>(budget / cost, 1, limit)));
}

Body::Body(Kernel& kernel, const Nest* nest)
    : kernel_(&kernel), nest_(nest), indices_(nest ? nest->extents.size() : 0) {}

Body Body::at(unsigned loop, const Expr& index) const {
  Body moved(*kernel_, nest_);
  moved.indices_ = indices_;
  moved.indices_[loop] = code().let(index);
  auto stays = [&](const auto& entry) { return !(entry.second.loops & kernel::only(loop)); };
  moved.values_.insert_range(llvm::make_filter_range(values_, stays));
  llvm::copy_if(atoms_, std::back_inserter(moved.atoms_), stays);
  return moved;
}

Body Body::clamped(unsigned loop, const Expr& index) {
  return at(loop, min(index, extent(loop) - 1));
}

Expr Body::contains(unsigned loop, const Expr& index, int tile) {
  return floor_mod(nest_->extents[loop], tile) == 0 ? ir::const_true() : index < extent(loop);
}

int64_t Body::magnitude(const Size& size) const {
  auto of_atom = [&](const Atom& atom) -> int64_t {
    if (atom.kind == Atom::Kind::symbol)
      return kernel_->launcher.most(Size::symbol(atom.name));
    if (atom.is_leaf())
      return atom.kind == Atom::Kind::loop ? nest_->most(atom.position) : INT64_MAX;
    if (atom.kind != Atom::Kind::floor_div)
      return std::max(magnitude(atom.lhs), magnitude(atom.rhs));
    int64_t divisor = atom.rhs.is_constant() ? std::max<int64_t>(atom.rhs.constant(), 1) : 1;
    return saturating_add(magnitude(atom.lhs) / divisor, 1);
  };
  auto unsigned_of = [](int64_t n) { return n < 0 ? saturating_mul(n, -1) : n; };
  int64_t total = unsigned_of(size.constant());
  for (const Size::Term& term : size.terms()) {
    int64_t product = unsigned_of(term.coefficient);
    for (const AtomRef& atom : term.factors)
      product = saturating_mul(product, std::max<int64_t>(of_atom(*atom), 1));
    total = saturating_add(total, product);
  }
  return total;
}

/// Rounds down, and gives 0 for a divisor of 0.
Expr Body::divide(const Atom& atom, const Expr& a, const Expr& b) {
  bool is_positive = atom.rhs.is_constant() && atom.rhs.constant() > 0;
  if (is_positive && llvm::isPowerOf2_64(atom.rhs.constant()))
    return a / b;
  Expr divisor = is_positive ? b : code().let(select(b == 0, cast(b.type(), 1), b));
  Expr result;
  if (is_plainly_nonnegative(atom.lhs) && is_plainly_nonnegative(atom.rhs)) {
    result = quotient(a, divisor);
  } else {
    Expr truncated = code().let(truncating_div(a, divisor));
    result = select(truncated * divisor != a && (a ^ divisor) < 0, truncated - 1, truncated);
  }
  return is_positive ? result : select(b == 0, zero(result.type()), result);
}

Expr Body::atom(const AtomRef& atom, llvm::ArrayRef<Expr> operands) {
  if (atom->kind == Atom::Kind::loop || atom->kind == Atom::Kind::operand)
    return atom->kind == Atom::Kind::loop ? indices_[atom->position]
                                          : cast<int64_t>(operands[atom->position]);
  Size whole(atom);
  for (const auto& [size, known] : atoms_)
    if (code().is_open(known.scope) && size == whole)
      return known.value;

  Expr value;
  if (atom->is_leaf()) {
    value = cast(kernel_->launcher.index_type(whole), kernel_->symbol(atom->name));
  } else {
    Expr a = size(atom->lhs, operands), b = size(atom->rhs, operands);
    ir::match_types(a, b);
    value = atom->kind == Atom::Kind::floor_div ? divide(*atom, a, b)
            : atom->kind == Atom::Kind::min     ? min(a, b)
                                                : max(a, b);
  }
  value = code().let(value);
  if (!kernel::uses_operands(whole))
    atoms_.push_back({whole, {value, code().scope(), kernel::loops_in(whole)}});
  return value;
}

Expr Body::size(const Size& size, llvm::ArrayRef<Expr> operands) {
  int64_t largest = magnitude(size);
  Halide::Type result = Halide::Int(largest < kernel_->launcher.machine.narrow_limit ? 32 : 64);
  // Data can make a sum overflow, which only an unsigned one may.
  Halide::Type type = largest == INT64_MAX ? Halide::UInt(64) : result;
  auto number = [&](int64_t value) { return cast(type, ir::IntImm::make(Halide::Int(64), value)); };

  // The terms that change least often come first, so that their sum can leave the loops.
  llvm::SmallVector<Size::Term> terms(size.terms());
  std::ranges::sort(terms, [](const Size::Term& a, const Size::Term& b) {
    kernel::LoopSet first = kernel::loops_in(Size(a)), second = kernel::loops_in(Size(b));
    return first != second ? first < second : compare(Size(a), Size(b)) < 0;
  });
  Expr sum = size.constant() != 0 || terms.empty() ? number(size.constant()) : Expr();
  for (const Size::Term& term : terms) {
    Expr product = term.coefficient != 1 ? number(term.coefficient) : Expr();
    for (const AtomRef& factor : term.factors) {
      Expr value = cast(type, atom(factor, operands));
      product = product.defined() ? value * product : value;
    }
    sum = sum.defined() ? sum + product : product;
  }
  return code().let(cast(result, sum));
}

std::array<Expr, 3> Body::split(const Expr& position, const Size& middle, const Size& inner) {
  Expr width = size(inner), height = size(middle);
  Expr line = code().let(quotient(position, width)), plane = code().let(quotient(line, height));
  return {plane, code().let(line - plane * height), code().let(position - line * width)};
}

Expr Body::index_of(mlir::Operation* op, const Size& index) {
  return size(index, llvm::map_to_vector(kernel::dynamic_operands(op),
                                         [&](mlir::Value v) { return value(v); }));
}

Expr Body::offset(mlir::Operation* access) { return index_of(access, kernel::offset_of(access)); }

void Body::bind(mlir::Value value, const Expr& result) {
  values_[value] = {code().let(result), code().scope(), nest_->dependence.of(value)};
}

Expr Body::value(mlir::Value value) {
  auto known = values_.find(value);
  if (known == values_.end() || !code().is_open(known->second.scope))
    bind(value, compute(value.getDefiningOp()));
  return values_.at(value).value;
}

Expr Body::compute(mlir::Operation* op) {
  if (auto literal = llvm::dyn_cast<graph::ConstantOp>(op))
    return constant(literal);
  if (llvm::isa<kernel::IndexOp>(op))
    return cast<uint64_t>(index_of(op, position_of(op)));
  if (auto load = llvm::dyn_cast<kernel::LoadOp>(op)) {
    Array buffer = kernel_->read(load.getBuffer());
    Expr position = offset(load);
    if (!load.getGuard())
      return buffer[position];
    // A branch would keep loads from overlapping. Every buffer's first element can be read.
    Expr guard = value(load.getGuard());
    Expr element = buffer[select(guard, position, zero(position.type()))];
    return select(guard, element, zero(element.type()));
  }
  auto operands = llvm::map_to_vector(op->getOperands(), [&](mlir::Value v) { return value(v); });
  return gpu::compute(code(), operands, [&](const Vs& x) {
    return llvm::isa<kernel::RandomOp>(op) ? cpu::random_word(x[0], x[1])
                                           : cpu::emit_elementwise(op, x);
  });
}

std::function<void()> Body::prepare(llvm::ArrayRef<kernel::StoreOp> stores) {
  std::vector<std::tuple<Array, Expr, Expr>> writes;
  for (kernel::StoreOp op : stores) {
    Expr element = value(op.getValue()), position = offset(op);
    writes.emplace_back(kernel_->write(op.getBuffer()), position, element);
  }
  return [writes] {
    for (const auto& [buffer, position, element] : writes)
      buffer.set(position, element);
  };
}

void Body::store(llvm::ArrayRef<kernel::StoreOp> stores, const Expr& condition) {
  if (!stores.empty())
    code().when(condition, prepare(stores));
}

} // namespace ingot::gpu
