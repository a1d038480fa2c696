// A library multiplies only matrices that lie in memory with plain strides, and adds no epilogue.
#include "passes/gpu/analysis.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::gpu {
namespace {

using namespace kernel;
using graph::type_of;

struct Axes {
  ProductLoop rows, columns;
};
constexpr Axes lhs_axes{row_loop, depth_loop}, rhs_axes{depth_loop, column_loop},
    result_axes{row_loop, column_loop};

/// The type that holds a value exactly: that of the halves that it was widened from, or its own.
DType storage_of(Value value) {
  DType own = type_of(value).getDtype();
  if (Operation* op = value.getDefiningOp(); graph::widens_halves(op))
    return type_of(op->getOperand(0)).getDtype();
  auto padded = value.getDefiningOp<graph::SelectOp>();
  auto fill =
      padded ? dyn_cast_or_null<FloatAttr>(graph::splat_value(padded.getOnFalse())) : nullptr;
  return fill && fill.getValue().isZero() ? storage_of(padded.getOnTrue()) : own;
}

/// The four numbers that a kernel.product has for the matrices that `access` touches.
std::optional<Sizes> layout_of(Operation* access, Axes axes) {
  if (!access)
    return std::nullopt;
  Size offset = offset_of(access);
  Sizes layout{replace_loops(offset, Sizes(depth_loop + 1))};
  for (unsigned loop : {batch_loop, axes.rows, axes.columns}) {
    std::optional<Size> stride = stride_of(offset, loop);
    if (!stride || !is_plainly_nonnegative(*stride))
      return std::nullopt;
    layout.push_back(*stride);
  }
  bool is_matrix = (layout[3] == 1 && layout[2] != 0) || (layout[2] == 1 && layout[3] != 0);
  return is_matrix ? std::optional(layout) : std::nullopt;
}

class Isolator {
public:
  Isolator(graph::EntryOp entry, const Machine& machine)
      : machine_(machine), bounds_(entry.model().bounds()),
        declarations_(OpBuilder::atBlockBegin(entry.getBody())) {
    entry.walk([&](BindSizeOp bind) { bound_sizes_.insert(bind.getName()); });
  }

  void isolate(NestOp original) {
    if (!dot_of(original) || !graph::is_float(dot_of(original).getType().getDtype()) ||
        uses_bound_sizes(original))
      return;
    auto nest = cast<NestOp>(OpBuilder(original).clone(*original));
    if (!arrange(nest) || !is_large(nest) || !lay_out_operands(nest))
      return nest.erase();
    original.erase();
    nest.setApart(true);
    round_result(nest);
  }

private:
  static StoreOp store_of(NestOp nest) { return *nest.getOps<StoreOp>().begin(); }

  bool uses_bound_sizes(NestOp nest) const {
    Sizes sizes = nest.extents();
    for (Operation& op : *nest.getBody())
      sizes.push_back(position_of(&op));
    return llvm::any_of(sizes, [&](const Size& size) { return uses_any(size, bound_sizes_); });
  }

  /// The result's innermost loops are the columns, and the next ones the rows. Each set belongs to
  /// one operand alone. Whatever is left makes up the batch.
  bool arrange(NestOp nest) const {
    DotOp dot = dot_of(nest);
    Dependence dependence(nest);
    LoopGroup batch = llvm::to_vector(llvm::seq<unsigned>(nest.getParallel().size()));
    if (batch.empty())
      return false;
    if (dependence.uses(dot.getLhs(), batch.back()))
      dot->setOperands({dot.getRhs(), dot.getLhs()});
    auto take_own = [&](Value user, Value other) {
      LoopGroup own;
      while (!batch.empty() && dependence.uses(user, batch.back()) &&
             !dependence.uses(other, batch.back()))
        own.insert(own.begin(), batch.pop_back_val());
      return own;
    };
    LoopGroup columns = take_own(dot.getRhs(), dot.getLhs());
    LoopGroup rows = take_own(dot.getLhs(), dot.getRhs());
    LoopGroup depth =
        llvm::to_vector(llvm::seq<unsigned>(nest.getParallel().size(), nest.extents().size()));
    regroup_loops(nest, {batch, rows, columns}, depth);
    std::optional<Sizes> result = layout_of(store_of(nest), result_axes);
    return result && result->back() == 1;
  }

  bool is_large(NestOp nest) const {
    Sizes extents = nest.extents();
    return bounds_.max(product(extents)) >= machine_.library_work &&
           llvm::all_of(llvm::drop_begin(extents), [&](const Size& extent) {
             return bounds_.max(extent) >= machine_.library_extent;
           });
  }

  /// Whether an operand has no more elements than the tensor that it rearranges.
  bool is_compact(NestOp nest, Value operand) const {
    LoadOp load = as_matrix_load(operand);
    Dependence dependence(nest);
    Size count = 1;
    for (auto [loop, extent] : llvm::enumerate(nest.extents()))
      count = dependence.uses(operand, loop) ? count * extent : count;
    return load && bounds_.max(count) <= bounds_.max(contents(load.getBuffer()).elements());
  }

  /// Writing out an operand that is not compact, such as a convolution's windows, pays only for
  /// tensor cores.
  bool lay_out_operands(NestOp nest) {
    DotOp dot = dot_of(nest);
    DType dtype = storage_of(dot.getLhs());
    if (dtype != storage_of(dot.getRhs()))
      return false;
    bool has_tensor_cores = graph::is_half(dtype) || (dtype == f32 && machine_.allows_tf32);
    SmallVector<std::pair<OpOperand*, Axes>> missing;
    for (auto [operand, axes] : llvm::zip(dot->getOpOperands(), std::array{lhs_axes, rhs_axes}))
      if (!layout_of(as_matrix_load(operand.get()), axes))
        missing.emplace_back(&operand, axes);
    if (!has_tensor_cores &&
        llvm::any_of(missing, [&](auto entry) { return !is_compact(nest, entry.first->get()); }))
      return false;
    for (auto [operand, axes] : missing)
      write_out(nest, *operand, axes, dtype);
    remove_unused(nest);
    return true;
  }

  void write_out(NestOp nest, OpOperand& operand, Axes axes, DType dtype) {
    Dependence dependence(nest);
    OpSet ops = ops_behind(operand.get());
    if (scatter_of(ops, axes.rows, dependence, bounds_) <
        scatter_of(ops, axes.columns, dependence, bounds_))
      std::swap(axes.rows, axes.columns);
    SmallVector<unsigned> loops{axes.rows, axes.columns};
    if (dependence.uses(operand.get(), batch_loop))
      loops.insert(loops.begin(), batch_loop);

    Sizes shape, here, there(depth_loop + 1);
    for (unsigned loop : loops) {
      there[loop] = Size::loop(shape.size());
      shape.push_back(nest.extents()[loop]);
      here.push_back(Size::loop(loop));
    }
    OpBuilder builder(nest);
    graph::Builder b(builder, nest.getLoc());
    Value matrix =
        TemporaryOp::create(declarations_, nest.getLoc(),
                            BufferType::get(b.context(), b.type(dtype, shape)), graph::SizeAttr());
    builder.createBlock(&NestOp::create(builder, nest.getLoc(), shape, Sizes()).getRegion());
    IRMapping copies;
    for (Operation& op : *nest.getBody()) {
      if (!ops.contains(&op))
        continue;
      Operation* copy = builder.clone(op, copies);
      if (!indices_of(copy).empty())
        set_indices(copy, llvm::map_to_vector(indices_of(copy), [&](const Size& index) {
                      return replace_loops(index, there);
                    }));
    }
    StoreOp::create(builder, nest.getLoc(), convert(b(copies.lookup(operand.get())), dtype), matrix,
                    loop_indices(shape.size()));

    builder.setInsertionPoint(operand.getOwner());
    Value element =
        LoadOp::create(builder, nest.getLoc(), b.type(dtype), matrix, here, ValueRange(), Value());
    operand.set(convert(b(element), type_of(operand.get()).getDtype()));
  }

  static void remove_unused(NestOp nest) {
    for (Operation& op : llvm::make_early_inc_range(llvm::reverse(*nest.getBody())))
      if (op.getNumResults() == 1 && op.use_empty())
        op.erase();
  }

  /// A product of halves is rounded before anything uses it, and the library can do that.
  void round_result(NestOp nest) {
    DType dtype = storage_of(dot_of(nest).getLhs());
    StoreOp store = store_of(nest);
    Value buffer = store.getBuffer();
    auto only_rounds = [&](Operation* user) {
      return user == store ||
             (isa<LoadOp>(user) && llvm::all_of(user->getUsers(), [&](Operation* op) {
                return isa<graph::CastOp>(op) && type_of(op->getResult(0)).getDtype() == dtype;
              }));
    };
    if (!graph::is_half(dtype) || !buffer.getDefiningOp<TemporaryOp>() ||
        !llvm::all_of(buffer.getUsers(), only_rounds))
      return;

    OpBuilder builder(store);
    graph::Builder b(builder, store.getLoc());
    store.getValueMutable().assign(convert(b(store.getValue()), dtype));
    buffer.setType(BufferType::get(b.context(), contents(buffer).with(dtype)));
    for (Operation* user : buffer.getUsers()) {
      if (user == store)
        continue;
      user->getResult(0).setType(b.type(dtype));
      for (Operation* rounding : llvm::to_vector(user->getUsers())) {
        rounding->replaceAllUsesWith(user);
        rounding->erase();
      }
    }
  }

  const Machine& machine_;
  Bounds bounds_;
  OpBuilder declarations_;
  llvm::StringSet<> bound_sizes_;
};

} // namespace

void offer_to_library(NestOp nest) {
  DotOp dot = dot_of(nest);
  LoadOp a = as_matrix_load(dot.getLhs()), b = as_matrix_load(dot.getRhs());
  StoreOp c = *nest.getOps<StoreOp>().begin();
  if (is_state(c.getBuffer()))
    return;
  Sizes layouts = *layout_of(a, lhs_axes);
  layouts.append(*layout_of(b, rhs_axes));
  layouts.append(*layout_of(c, result_axes));
  OpBuilder builder(nest);
  auto product = ProductOp::create(builder, nest.getLoc(), a.getBuffer(), b.getBuffer(),
                                   c.getBuffer(), nest.extents(), layouts);
  Block& fallback = product.getRegion().emplaceBlock();
  nest->moveBefore(&fallback, fallback.end());
}

} // namespace ingot::gpu

void ingot::passes::isolate_products(graph::ModelOp model, const gpu::Machine& machine) {
  if (machine.library_work == 0)
    return;
  for (graph::EntryOp entry : model.getOps<graph::EntryOp>()) {
    gpu::Isolator isolator(entry, machine);
    SmallVector<kernel::NestOp> nests;
    entry.walk([&](kernel::NestOp nest) { nests.push_back(nest); });
    for (kernel::NestOp nest : nests)
      isolator.isolate(nest);
  }
}
