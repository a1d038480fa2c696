// Each value of floats gets an i32 scalar beside it: the number of the place where its NaNs began.
// Failing only where one comes out spares those that a formula makes and then discards.
#include "dialects/graph/location.h"
#include "dialects/graph/regions.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace graph;

constexpr int64_t clean = INT32_MAX;
/// For a NaN that came into a region. The op that holds the region knows where from.
constexpr int64_t from_outside = -1;

bool holds_floats(Value value) { return is_float(type_of(value).getDtype()); }

std::string blame(Operation* op) {
  if (auto input = dyn_cast<InputOp>(op))
    return "the input '" + input.getName().str() + "' holds a NaN";
  if (auto read = dyn_cast<ReadOp>(op))
    return "the variable '" + read.getName().str() + "' holds a NaN";
  return llvm::formatv("{}produced the first NaN, in the op {}",
                       is_gradient(op->getLoc()) ? "its gradient " : "",
                       op->getName().stripDialect());
}

class Tracer {
public:
  explicit Tracer(Block& block)
      : ops_(block.getParentOp()->getContext()), b_(ops_, block.getParentOp()->getLoc()) {
    ops_.setInsertionPointToStart(&block);
    clean_ = b_.integer(i32, clean);
    Val escaped = clean_;
    for (Operation* op : llvm::to_vector(llvm::drop_begin(llvm::make_pointer_range(block)))) {
      for (Region& region : op->getRegions())
        Tracer inner(region.front());
      b_.set_location(op->getLoc());
      ops_.setInsertionPoint(op);
      if (isa<OutputOp, WriteOp, YieldOp>(op))
        escaped = earliest(escaped, inherited(op));
      else if (llvm::any_of(op->getResults(), holds_floats))
        trace(op);
    }

    ops_.setInsertionPoint(&block,
                           block.mightHaveTerminator() ? block.back().getIterator() : block.end());
    for (auto [number, place] : llvm::enumerate(places_)) {
      b_.set_location(place.first);
      check(compare(Comparison::ne, escaped, b_.integer(i32, static_cast<int64_t>(number))),
            place.second, {});
    }
  }

private:
  Val earliest(Val a, Val b) const {
    return a.value() == clean_.value() ? b : b.value() == clean_.value() ? a : select(a < b, a, b);
  }

  /// `origin` if the value holds a NaN.
  Val if_any(Value value, Val origin) {
    Val x = b_(value);
    Val found = reduce(Reduction::max, compare(Comparison::ne, x, x), other_axes({}, x.rank()));
    return select(found, origin, clean_);
  }

  Val inherited(Operation* op) {
    SetVector<Value> sources = captures(op);
    sources.insert_range(op->getOperands());
    Val origin = clean_;
    for (Value source : llvm::make_filter_range(sources, holds_floats)) {
      if (!origins_.contains(source))
        origins_[source] = if_any(source, b_.integer(i32, from_outside));
      origin = earliest(origin, origins_[source]);
    }
    return origin;
  }

  /// Ops that the user cannot tell apart share a number, and so a check.
  Val number_of(Operation* op) {
    Place place{op->getLoc(), StringAttr::get(op->getContext(), blame(op))};
    places_.insert(place);
    return b_.integer(i32, llvm::find(places_, place) - places_.begin());
  }

  void trace(Operation* op) {
    Val origin = inherited(op);
    auto constant = dyn_cast_or_null<FloatAttr>(splat_value(op->getResult(0)));
    if (isa<ReshapeOp, TransposeOp, BroadcastOp, BarrierOp, RequireShapeOp>(op) ||
        (constant && !constant.getValue().isNaN())) {
      origins_[op->getResult(0)] = origin;
      return;
    }
    origin = select(equal(origin, clean_), number_of(op), origin);
    ops_.setInsertionPointAfter(op);
    for (Value result : llvm::make_filter_range(op->getResults(), holds_floats))
      origins_[result] = if_any(result, origin);
  }

  using Place = std::pair<Location, StringAttr>;

  OpBuilder ops_;
  graph::Builder b_;
  Val clean_;
  DenseMap<Value, Val> origins_;
  SetVector<Place> places_;
};

} // namespace

void trace_nans(EntryOp entry) { Tracer tracer(*entry.getBody()); }

} // namespace ingot::passes
