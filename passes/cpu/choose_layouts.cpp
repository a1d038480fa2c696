// With channels last, a convolution is a product whose vectors run along its output channels. They
// are full however small the image is, padding is the same in all lanes, and a pointwise one reads
// its input where it lies. Likewise a product reads attention's heads where they lie, if they were
// stored in the order in which it joins them.
#include "passes/cpu/panels.h"
#include "passes/passes.h"
#include "passes/support/access.h"
#include "passes/support/convolution.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;
using graph::Part;
using graph::pick;

/// For each axis of a new layout, the axis of the old one.
using Order = SmallVector<int64_t>;

Order unchanged(int64_t rank) { return llvm::to_vector(llvm::seq(rank)); }

Order with_last(int64_t axis, int64_t rank) {
  Order order = unchanged(rank);
  std::rotate(order.begin() + axis, order.begin() + axis + 1, order.end());
  return order;
}

NestOp nest_of(Operation* access) { return cast<NestOp>(access->getParentOp()); }

BufferType reordered(Value buffer, const Order& order) {
  graph::TensorType type = contents(buffer);
  return BufferType::get(type.getContext(), type.with(pick(type.getShape(), order)));
}

void reorder(Value buffer, const Order& order) {
  for (Operation* access : buffer.getUsers())
    set_indices(access, pick(indices_of(access), order));
  buffer.setType(reordered(buffer, order));
}

/// The loops that do not step evenly through a buffer, if its axes were in this order.
LoopSet uneven_loops(Operation* access, const Order& order) {
  Size offset = flatten(pick(indices_of(access), order),
                        pick(contents(accessed_buffer(access)).getShape(), order));
  LoopSet loops = 0;
  for (unsigned loop : llvm::seq<unsigned>(nest_of(access).extents().size()))
    loops |= stride_of(offset, loop) ? 0 : only(loop);
  return loops;
}

/// Whether only kernels touch a buffer, and none would come to need a division.
bool can_reorder(Value buffer, const Order& order) {
  return llvm::all_of(buffer.getUsers(), [&](Operation* access) {
    return isa<LoadOp, StoreOp>(access) &&
           (uneven_loops(access, order) & ~uneven_loops(access, unchanged(std::ssize(order)))) == 0;
  });
}

/// Moves one axis, other than the last, if that spares all accesses their divisions.
void straighten(Value buffer) {
  int64_t rank = contents(buffer).rank();
  auto is_even = [&](const Order& order) {
    return llvm::all_of(buffer.getUsers(),
                        [&](Operation* access) { return uneven_loops(access, order) == 0; });
  };
  if (!llvm::all_of(buffer.getUsers(), llvm::IsaPred<LoadOp, StoreOp>) || is_even(unchanged(rank)))
    return;
  for (int64_t from = 0; from < rank - 1; ++from) {
    for (int64_t to = 0; to < rank - 1; ++to) {
      Order order = unchanged(rank);
      order.erase(order.begin() + from);
      order.insert(order.begin() + to, from);
      if (is_even(order))
        return reorder(buffer, order);
    }
  }
}

/// The one axis of an access that depends on these loops, if one of them steps along it.
std::optional<int64_t> axis_along(Operation* access, LoopSet loops) {
  ArrayRef<Size> indices = indices_of(access);
  auto moves = [&](const Size& index) { return (loops_in(index) & loops) != 0; };
  if (llvm::count_if(indices, moves) != 1)
    return std::nullopt;
  const Size* index = llvm::find_if(indices, moves);
  bool steps = llvm::any_of(llvm::seq<unsigned>(std::bit_width(loops)), [&](unsigned loop) {
    return (loops & only(loop)) && stride_of(*index, loop) == Size(1);
  });
  return steps ? std::optional(index - indices.begin()) : std::nullopt;
}

SmallVector<Operation*> loads_behind(Value value) {
  return llvm::filter_to_vector(ops_behind(value), llvm::IsaPred<LoadOp>);
}

/// A convolution's kernel, before anything has been merged with it.
struct ConvolutionKernel {
  ConvolutionKernel(DotOp dot, const Convolution& marks)
      : nest(nest_of(dot)), part(marks.part), channels(marks.channels),
        store(*nest.getOps<StoreOp>().begin()), sources(loads_behind(dot.getRhs())) {
    if (part == Part::weight)
      llvm::append_range(sources, loads_behind(dot.getLhs()));
    else
      weights = loads_behind(dot.getLhs());
  }

  SmallVector<Operation*> images() const {
    SmallVector<Operation*> accesses = sources;
    if (part != Part::weight)
      accesses.push_back(store);
    return accesses;
  }

  NestOp nest;
  Part part;
  LoopSet channels;
  StoreOp store;
  SmallVector<Operation*> sources, weights;
};

class LayoutChooser {
public:
  LayoutChooser(graph::ModelOp model, const cpu::Machine& machine)
      : model_(model), machine_(machine), fixed_(model) {
    model.walk([&](DotOp dot) {
      if (std::optional<Convolution> marks = Convolution::take(dot))
        convolutions_.emplace_back(dot, *marks);
    });
    model.walk([&](VariableOp variable) { variables_[variable.getName()].push_back(variable); });
  }

  void run() {
    for (const ConvolutionKernel& convolution : convolutions_)
      if (has_narrow_groups(convolution))
        for (Operation* access : convolution.images())
          decided_.insert(accessed_buffer(access));
    for (const ConvolutionKernel& convolution : convolutions_)
      for (Operation* access : convolution.images())
        offer(access, convolution.channels);
    // The list grows meanwhile.
    for (size_t next = 0; next < moved_.size();)
      spread_from(moved_[next++]);
    for (const ConvolutionKernel& convolution : convolutions_)
      arrange_weights(convolution);
    model_.walk([](TemporaryOp buffer) { straighten(buffer); });
  }

private:
  bool fills_vectors(const Size& channels) const {
    return channels.is_constant() && channels.constant() >= machine_.lanes(f32);
  }

  /// A vector cannot span groups, unless each is one channel.
  bool has_narrow_groups(const ConvolutionKernel& convolution) const {
    NestOp nest = convolution.nest;
    Sizes extents = nest.extents();
    return llvm::any_of(convolution.images(), [&](Operation* access) {
      LoopSet loops = loops_in(offset_of(access)) & convolution.channels;
      return std::popcount(loops) > 1 && !fills_vectors(extents[std::bit_width(loops) - 1]);
    });
  }

  /// Moves to the end the axis that these loops run along, if that is possible and of use.
  void offer(Operation* access, LoopSet channels) {
    Value buffer = accessed_buffer(access);
    std::optional<int64_t> axis = axis_along(access, channels);
    if (!axis || !buffer.getDefiningOp<TemporaryOp>())
      return;
    ArrayRef<Size> shape = contents(buffer).getShape();
    Order order = with_last(*axis, std::ssize(shape));
    if (product(shape.drop_front(*axis + 1)) == 1 || !fills_vectors(shape[*axis]) ||
        !decided_.insert(buffer).second || !can_reorder(buffer, order))
      return;
    reorder(buffer, order);
    moved_.push_back(buffer);
  }

  /// A kernel that runs along one buffer's channels wants them last in its other buffers too.
  void spread_from(Value buffer) {
    for (Operation* user : buffer.getUsers()) {
      NestOp nest = nest_of(user);
      if (nest.kind() != Kind::map && nest.kind() != Kind::rows)
        continue;
      for (Operation& access : *nest.getBody())
        if (accessed_buffer(&access))
          offer(&access, loops_in(indices_of(user).back()));
    }
  }

  static bool has_channels_last(Operation* access, LoopSet channels) {
    std::optional<int64_t> axis = axis_along(access, channels);
    return axis && product(contents(accessed_buffer(access)).getShape().drop_front(*axis + 1)) == 1;
  }

  /// The taps go first, so that the weight is read in the order of the image.
  void arrange_weights(const ConvolutionKernel& convolution) {
    LoopSet channels = convolution.channels;
    if (convolution.sources.empty() || !has_channels_last(convolution.sources.front(), channels))
      return;
    if (convolution.part == Part::weight) {
      if (std::optional<Order> order = taps_first(convolution.store, channels))
        stage(convolution.store, *order);
      return;
    }
    for (Operation* load : convolution.weights)
      if (std::optional<Order> order = taps_first(load, channels);
          order && !reorder_variable(accessed_buffer(load), *order))
        stage(load, *order);
  }

  /// The taps, then the channels that are summed over, and then the others. Nothing if there are no
  /// taps, or they are first already.
  static std::optional<Order> taps_first(Operation* access, LoopSet channels) {
    LoopSet parallel = first_loops(nest_of(access).getParallel().size());
    ArrayRef<Size> indices = indices_of(access);
    auto place = [&](int64_t axis) {
      LoopSet loops = loops_in(indices[axis]) & channels;
      return loops == 0 ? std::pair(0, axis) : std::pair(loops & ~parallel ? 1 : 2, -axis);
    };
    Order order = unchanged(std::ssize(indices));
    std::ranges::sort(order, {}, place);
    ArrayRef<Size> shape = contents(accessed_buffer(access)).getShape();
    bool has_taps = llvm::any_of(
        order, [&](int64_t axis) { return place(axis).first == 0 && shape[axis] != 1; });
    Size offset = flatten(pick(indices, order), pick(shape, order));
    if (!has_taps || offset == offset_of(access) || (loops_in(offset) & channels) == 0)
      return std::nullopt;
    return order;
  }

  /// A variable has one layout. The first convolution to ask chooses it.
  bool reorder_variable(Value buffer, const Order& order) {
    auto variable = buffer.getDefiningOp<VariableOp>();
    if (!variable || !fixed_.contains(buffer) || decided_.contains(buffer))
      return false;
    ArrayRef<Value> twins = variables_[variable.getName()];
    if (!llvm::all_of(twins, [&](Value twin) { return can_reorder(twin, order); }))
      return false;
    for (Value twin : twins) {
      decided_.insert(twin);
      reorder(twin, order);
    }
    for (graph::VariableOp declaration : model_.getOps<graph::VariableOp>())
      if (declaration.getName() == variable.getName())
        cpu::Layout::attach_order(declaration, order);
    return true;
  }

  /// Points an access at a reordered copy of its buffer, which a kernel of its own fills or
  /// empties.
  static void stage(Operation* access, const Order& order) {
    NestOp nest = nest_of(access);
    Value original = accessed_buffer(access);
    Location location = nest.getLoc();
    OpBuilder ops(original.getDefiningOp());
    Value copy = TemporaryOp::create(ops, location, reordered(original, order), graph::SizeAttr());
    access->replaceUsesOfWith(original, copy);
    set_indices(access, pick(indices_of(access), order));

    Sizes extents, indices;
    for (const Size& extent : contents(original).getShape()) {
      indices.push_back(extent == 1 ? Size(0) : Size::loop(extents.size()));
      if (extent != 1)
        extents.push_back(extent);
    }
    std::pair from(original, indices), to(copy, pick<Size>(indices, order));
    ops.setInsertionPoint(nest);
    if (isa<StoreOp>(access)) {
      std::swap(from, to);
      ops.setInsertionPointAfter(nest);
      // As an epilogue, the copy would draw the vectors along the taps.
      nest.setApart(true);
    }
    ops.createBlock(&NestOp::create(ops, location, extents, Sizes()).getRegion());
    Value element = LoadOp::create(ops, location, element_type(copy.getType()), from.first,
                                   from.second, ValueRange(), Value());
    StoreOp::create(ops, location, element, to.first, to.second);
  }

  graph::ModelOp model_;
  const cpu::Machine& machine_;
  cpu::FixedBuffers fixed_;
  std::vector<ConvolutionKernel> convolutions_;
  llvm::StringMap<SmallVector<Value>> variables_; // as each entry point declares them
  DenseSet<Value> decided_;
  std::vector<Value> moved_;
};

} // namespace

void choose_layouts(graph::ModelOp model, const cpu::Machine& machine) {
  LayoutChooser(model, machine).run();
}

} // namespace ingot::passes
