// The meaning of every op that is not elementwise, written out index by index.
#include "compiler/interpreter/evaluate.h"

#include "dialects/graph/location.h"

#include <llvm/Support/xxhash.h>

#include <cmath>

namespace ingot::interpreter {
namespace {

using namespace graph;
using IndexRef = llvm::ArrayRef<int64_t>;

std::array<uint32_t, 4> philox(uint64_t key, uint64_t counter) {
  std::array<uint32_t, 4> x{llvm::Lo_32(counter), llvm::Hi_32(counter), 0, 0};
  for (uint32_t round = 0; round < 10; ++round) {
    uint64_t first = uint64_t{0xD2511F53} * x[0], second = uint64_t{0xCD9E8D57} * x[2];
    x = {llvm::Hi_32(second) ^ x[1] ^ (llvm::Lo_32(key) + round * 0x9E3779B9), llvm::Lo_32(second),
         llvm::Hi_32(first) ^ x[3] ^ (llvm::Hi_32(key) + round * 0xBB67AE85), llvm::Lo_32(first)};
  }
  return x;
}

/// Rounds sums that were kept in f64.
void round_to_type(Tensor& tensor) {
  if (is_float(tensor.dtype))
    for (Element& element : tensor.elements)
      element = Element::real(element.real(), tensor.dtype);
}

/// Keeps the results in f64.
Tensor reduce(Reduction kind, const Tensor& input, IndexRef axes) {
  Axes kept = other_axes(axes, std::ssize(input.shape));
  Tensor result(input.dtype, Index(pick<int64_t>(input.shape, kept)));
  llvm::fill(result.elements, reduce_start(kind, input.dtype));
  for_each_index(input.shape, [&](IndexRef i) {
    Element& total = result[pick(i, kept)];
    total = reduce_step(kind, input.dtype, total, input[i]);
  });
  return result;
}

class Evaluator {
public:
  explicit Evaluator(Environment& environment) : environment_(environment) {}

  void run(mlir::Block& block) {
    if (block.getNumArguments() == 1)
      values_[block.getArgument(0)] = environment_.argument;
    llvm::DenseMap<mlir::Value, mlir::Operation*> last_user;
    for (mlir::Operation& op : block)
      for (mlir::Value operand : op.getOperands())
        last_user[operand] = &op;

    for (mlir::Operation& op : block) {
      if (op.getNumResults() == 0) {
        perform(&op);
      } else {
        TensorType type = type_of(op.getResult(0));
        Tensor result(type.getDtype(), environment_.evaluate(type.getShape()));
        compute(&op, result);
        values_[op.getResult(0)] = std::move(result);
      }
      for (mlir::Value operand : op.getOperands())
        if (last_user[operand] == &op)
          values_.erase(operand);
    }
  }

private:
  const Tensor& in(mlir::Value value) const { return values_.at(value); }

  static void fill(Tensor& result, llvm::function_ref<Element(IndexRef)> element) {
    Element* next = result.elements.data();
    for_each_index(result.shape, [&](IndexRef i) { *next++ = element(i); });
  }

  void perform(mlir::Operation* op) {
    llvm::TypeSwitch<mlir::Operation*>(op)
        .Case([&](OutputOp o) {
          environment_.outputs[o.getName().str()] = in(o.getValue()).to_array();
        })
        .Case([&](WriteOp o) {
          environment_.writes[o.getName().str()] = in(o.getValue()).to_array();
        })
        .Case([&](YieldOp o) { environment_.yielded = in(o.getValue()).to_array(); })
        .Case([&](CheckOp o) { check(o); })
        .DefaultUnreachable("an op without a meaning");
  }

  void check(CheckOp op) const {
    if (in(op.getCondition()).elements[0].bits())
      return;
    std::string message;
    llvm::StringRef rest = op.getMessage();
    for (mlir::Value value : op.getValues()) {
      if (!rest.contains("{}"))
        break;
      message += rest.split("{}").first.str() + std::to_string(in(value).elements[0].integer());
      rest = rest.split("{}").second;
    }
    fail_at(op.getLoc(), message + rest);
  }

  void compute(mlir::Operation* op, Tensor& result) const {
    if (op->hasTrait<Elementwise>())
      return elementwise(op, result);
    llvm::TypeSwitch<mlir::Operation*>(op)
        .Case([&](InputOp o) { result = Tensor(environment_.inputs->at(o.getName().str())); })
        .Case([&](ReadOp o) { result = Tensor(environment_.variables->at(o.getName().str())); })
        .Case([&](ConstantOp o) {
          result = {result.dtype, result.shape, literal_bytes(o.elements()).data()};
        })
        .Case([&](IotaOp o) {
          fill(result, [&](IndexRef i) { return Element::integer(i[o.getAxis()], i64); });
        })
        .Case([&](SizeOp o) {
          result.elements[0] = Element::integer(environment_.evaluate(o.getValue()), i64);
        })
        .Case([&](RandomBitsOp o) {
          uint64_t key = in(o.getKey()).elements[0].bits();
          for (auto [position, element] : llvm::enumerate(result.elements))
            element = Element::integer(philox(key, position / 4)[position % 4], u32);
        })
        .Case([&](BroadcastOp o) {
          const Tensor& input = in(o.getInput());
          fill(result, [&, axes = o.getAxes()](IndexRef i) { return input[pick(i, axes)]; });
        })
        .Case([&](ReshapeOp o) { result.elements = in(o.getInput()).elements; })
        .Case([&](TransposeOp o) {
          const Tensor& input = in(o.getInput());
          for_each_index(input.shape, [&](IndexRef i) { result[pick(i, o.getAxes())] = input[i]; });
        })
        .Case([&](RequireShapeOp o) { require_shape(o, result); })
        .Case([&](GatherOp o) { gather(o, result); })
        .Case([&](ScatterOp o) { scatter(o, result); })
        .Case([&](SliceOp o) { slice(o, result); })
        .Case([&](UpdateSliceOp o) {
          result = in(o.getInput());
          paste(in(o.getUpdate()), o.getAxis(), in(o.getOffset()).elements[0].integer(), result);
        })
        .Case([&](ConcatenateOp o) {
          int64_t start = 0;
          for (mlir::Value input : o.getInputs()) {
            paste(in(input), o.getAxis(), start, result);
            start += in(input).shape[o.getAxis()];
          }
        })
        .Case([&](CumulateOp o) { cumulate(o, result); })
        .Case([&](ArgsortOp o) { argsort(in(o.getInput()), result); })
        .Case([&](ReduceOp o) {
          result = reduce(o.getKind(), in(o.getInput()), o.getAxes());
          round_to_type(result);
        })
        .Case([&](ContractOp o) { contract(o, result); })
        .Case([&](SoftmaxOp o) {
          softmax(in(o.getInput()), o.getAxis(), /*logarithm=*/false, result);
        })
        .Case([&](LogSoftmaxOp o) {
          softmax(in(o.getInput()), o.getAxis(), /*logarithm=*/true, result);
        })
        .DefaultUnreachable("an op without a meaning");
  }

  void elementwise(mlir::Operation* op, Tensor& result) const {
    ElementFunction function = element_function(op);
    auto operand = [&](unsigned i) -> const std::vector<Element>& {
      return in(op->getOperand(std::min(i, op->getNumOperands() - 1))).elements;
    };
    for (auto [element, a, b, c] :
         llvm::zip_equal(result.elements, operand(0), operand(1), operand(2)))
      element = function(a, b, c);
  }

  void require_shape(RequireShapeOp op, Tensor& result) const {
    const Tensor& input = in(op.getInput());
    if (input.shape != result.shape)
      fail_at(op.getLoc(),
              llvm::formatv("the shapes of {} and {} must be equal, but are [{}] and [{}]",
                            op.getInput().getType(), op.getType(),
                            llvm::iterator_range(input.shape), llvm::iterator_range(result.shape)));
    result = input;
  }

  /// Visits each index of `indices` with the index of `shape` that it points to, if there is one.
  void for_each_target(mlir::Value indices, int64_t axis, IndexRef shape,
                       llvm::function_ref<void(IndexRef, IndexRef)> visit) const {
    const Tensor& targets = in(indices);
    for_each_index(targets.shape, [&](IndexRef i) {
      if (std::optional<Index> target = moved(i, axis, targets[i].integer(), shape))
        visit(i, *target);
    });
  }

  void gather(GatherOp op, Tensor& result) const {
    const Tensor& input = in(op.getInput());
    for_each_target(op.getIndices(), op.getAxis(), input.shape,
                    [&](IndexRef i, IndexRef source) { result[i] = input[source]; });
  }

  void scatter(ScatterOp op, Tensor& result) const {
    const Tensor& updates = in(op.getUpdates());
    result = in(op.getInput());
    for_each_target(op.getIndices(), op.getAxis(), result.shape, [&](IndexRef i, IndexRef target) {
      result[target] = op.getKind() == Update::set
                           ? updates[i]
                           : reduce_step(Reduction::sum, result.dtype, result[target], updates[i]);
    });
    round_to_type(result);
  }

  /// `i` with another index along an axis, if that lies inside `shape`.
  static std::optional<Index> moved(IndexRef i, int64_t axis, int64_t index, IndexRef shape) {
    Index other(i);
    other[axis] = index;
    return index >= 0 && index < shape[axis] ? std::optional(other) : std::nullopt;
  }

  void slice(SliceOp op, Tensor& result) const {
    const Tensor& input = in(op.getInput());
    int64_t axis = op.getAxis(), start = environment_.evaluate(op.getStart());
    if (op.getOffset())
      start = saturating_add(start, in(op.getOffset()).elements[0].integer());
    fill(result, [&](IndexRef i) {
      auto source = moved(i, axis, saturating_add(start, i[axis] * op.getStep()), input.shape);
      return source ? input[*source] : Element();
    });
  }

  static void paste(const Tensor& part, int64_t axis, int64_t start, Tensor& result) {
    for_each_index(part.shape, [&](IndexRef i) {
      if (auto target = moved(i, axis, saturating_add(start, i[axis]), result.shape))
        result[*target] = part[i];
    });
  }

  void cumulate(CumulateOp op, Tensor& result) const {
    const Tensor &factors = in(op.getFactors()), &terms = in(op.getTerms());
    int64_t axis = op.getAxis();
    fill(result, [&](IndexRef i) {
      std::optional<Index> previous = moved(i, axis, i[axis] - 1, result.shape);
      if (!previous)
        return terms[i];
      Element carried = reduce_step(Reduction::prod, result.dtype, factors[i], result[*previous]);
      return reduce_step(Reduction::sum, result.dtype, carried, terms[i]);
    });
    round_to_type(result);
  }

  static void argsort(const Tensor& keys, Tensor& result) {
    int64_t length = keys.shape.back();
    for (int64_t start = 0; start < std::ssize(keys.elements); start += length) {
      auto indices = llvm::to_vector(llvm::seq(length));
      std::ranges::sort(indices, [&](int64_t a, int64_t b) {
        std::weak_ordering found =
            sort_order(keys.dtype, keys.elements[start + a], keys.elements[start + b]);
        return found != 0 ? found < 0 : a < b;
      });
      for (int64_t i = 0; i < length; ++i)
        result.elements[start + i] = Element::integer(indices[i], i64);
    }
  }

  void contract(ContractOp op, Tensor& result) const {
    // One index for each label: the result's first, then those that are summed over.
    Index labels(op.getResultLabels());
    llvm::append_range(labels, op.summed_labels());
    Index extents;
    for (int64_t label : labels)
      extents.push_back(environment_.evaluate(op.extent(label)));
    auto places = [&](IndexRef own) {
      return llvm::map_to_vector(
          own, [&](int64_t l) -> int64_t { return llvm::find(labels, l) - labels.begin(); });
    };
    auto a_places = places(op.getLhsLabels()), b_places = places(op.getRhsLabels());
    const Tensor &a = in(op.getLhs()), &b = in(op.getRhs());
    for_each_index(extents, [&](IndexRef i) {
      Element term =
          reduce_step(Reduction::prod, a.dtype, a[pick(i, a_places)], b[pick(i, b_places)]);
      Element& total = result[i.take_front(result.shape.size())];
      total = reduce_step(Reduction::sum, a.dtype, total, term);
    });
    round_to_type(result);
  }

  static void softmax(const Tensor& x, int64_t axis, bool logarithm, Tensor& result) {
    Axes rows = other_axes(axis, std::ssize(x.shape));
    Tensor peak = reduce(Reduction::max, x, axis);
    auto shifted = [&](IndexRef i) { return x[i].real() - peak[pick(i, rows)].real(); };
    Tensor weights(f64, x.shape);
    fill(weights, [&](IndexRef i) { return Element::real(std::exp(shifted(i)), f64); });
    Tensor totals = reduce(Reduction::sum, weights, axis);
    fill(result, [&](IndexRef i) {
      double total = totals[pick(i, rows)].real();
      return Element::real(logarithm ? shifted(i) - std::log(total) : weights[i].real() / total,
                           x.dtype);
    });
  }

  Environment& environment_;
  llvm::DenseMap<mlir::Value, Tensor> values_;
};

} // namespace

int64_t Environment::evaluate(const Size& size) const {
  return size.substitute([&](const Atom& atom) { return Size(sizes.at(atom.name)); }).constant();
}

Index Environment::evaluate(llvm::ArrayRef<Size> shape) const {
  return llvm::map_to_vector<max_rank>(shape, [&](const Size& size) { return evaluate(size); });
}

void evaluate(mlir::Block& block, Environment& environment) { Evaluator(environment).run(block); }

runtime::Arrays initial_values(ModelOp model, uint64_t seed) {
  runtime::Arrays values;
  for (VariableOp variable : model.getOps<VariableOp>()) {
    // A key of its own keeps a variable's value the same when others are added or removed.
    std::array<uint32_t, 4> words = philox(seed, llvm::xxh3_64bits(variable.getName()));
    Environment environment{.argument = Tensor(u64, {}, words.data())};
    if (variable.getInitializer().empty())
      environment.yielded =
          Tensor(variable.getType().getDtype(), environment.evaluate(variable.getType().getShape()))
              .to_array();
    else
      evaluate(variable.getInitializer().front(), environment);
    values[variable.getName().str()] = std::move(environment.yielded);
  }
  return values;
}

} // namespace ingot::interpreter
