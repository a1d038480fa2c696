// The meaning of every op that is not elementwise, written out index by index.
#include "compiler/interpreter/evaluate.h"

#include "compiler/interpreter/attention.h"
#include "compiler/interpreter/externs.h"
#include "compiler/interpreter/windows.h"
#include "dialects/graph/location.h"
#include "dialects/graph/storage.h"

#include <llvm/Support/xxhash.h>

#include <cmath>

namespace ingot::interpreter {
namespace {

using namespace graph;
using IndexRef = llvm::ArrayRef<int64_t>;
using Tensors = llvm::SmallVector<Tensor, 1>;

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

  /// Gives what the block yields.
  Tensors run(mlir::Block& block, Tensors arguments = {}) {
    for (auto [argument, value] : llvm::zip_equal(block.getArguments(), arguments))
      values_[argument] = std::move(value);
    // A value is dropped once the last op of its own block that needs it has run.
    llvm::DenseMap<mlir::Operation*, llvm::SmallVector<mlir::Value, 2>> last_needs;
    for (mlir::Operation& op : block) {
      for (mlir::Value value : op.getResults()) {
        mlir::Operation* last = &op;
        for (mlir::Operation* user : value.getUsers())
          if (user = block.findAncestorOpInBlock(*user); last->isBeforeInBlock(user))
            last = user;
        last_needs[last].push_back(value);
      }
    }

    for (mlir::Operation& op : block) {
      if (llvm::isa<YieldOp>(op))
        return all(op.getOperands());
      for (auto&& [result, value] : llvm::zip_equal(op.getResults(), results_of(&op)))
        values_[result] = std::move(value);
      for (mlir::Value value : last_needs.lookup(&op))
        values_.erase(value);
    }
    return {};
  }

private:
  const Tensor& in(mlir::Value value) const { return values_.at(value); }

  static void fill(Tensor& result, llvm::function_ref<Element(IndexRef)> element) {
    Element* next = result.elements.data();
    for_each_index(result.shape, [&](IndexRef i) { *next++ = element(i); });
  }

  Tensors all(mlir::ValueRange values) const {
    return llvm::map_to_vector<1>(values, [&](mlir::Value value) { return in(value); });
  }

  Tensor zeros_like(mlir::Value value) const {
    return {type_of(value).getDtype(), environment_.evaluate(type_of(value).getShape())};
  }

  Tensors results_of(mlir::Operation* op) {
    return llvm::TypeSwitch<mlir::Operation*, Tensors>(op)
        .Case([&](CondOp o) {
          return run(*o.getBody(in(o.getCondition()).elements[0].bits() ? 0 : 1));
        })
        .Case([&](WhileOp o) {
          Tensors carried = all(o.getInitial());
          while (carried[0].elements[0].bits())
            carried = run(*o.getBody(), std::move(carried));
          return carried;
        })
        .Case([&](ScanOp o) { return scan(o); })
        .Case([&](CheckpointOp o) { return run(*o.getBody()); })
        .Case([&](CustomVjpOp o) { return all(o.getValues().take_front(o.getNumResults())); })
        .Default([&](mlir::Operation*) {
          Tensors results;
          if (op->getNumResults() == 0)
            perform(op);
          else
            compute(op, results.emplace_back(zeros_like(op->getResult(0))));
          return results;
        });
  }

  Tensors scan(ScanOp op) {
    int64_t length = environment_.evaluate(op.getLength()), carries = op.getCarries();
    Tensors carried = all(op.getInputs().take_front(carries)), stacks;
    for (mlir::Value result : op.getResults().drop_front(carries))
      stacks.push_back(zeros_like(result));
    for (int64_t step = 0; step < length; ++step) {
      int64_t row = op.getReverse() ? length - 1 - step : step;
      for (mlir::Value input : op.getInputs().drop_front(carries)) {
        const Tensor& whole = in(input);
        Tensor& x = carried.emplace_back(whole.dtype, Index(IndexRef(whole.shape).drop_front()));
        std::copy_n(whole.elements.begin() + row * std::ssize(x.elements), x.elements.size(),
                    x.elements.begin());
      }
      carried = run(*op.getBody(), std::move(carried));
      for (auto [y, stack] : llvm::zip(llvm::drop_begin(carried, carries), stacks))
        llvm::copy(y.elements, stack.elements.begin() + row * std::ssize(y.elements));
      carried.truncate(carries);
    }
    carried.append(stacks);
    return carried;
  }

  void perform(mlir::Operation* op) {
    llvm::TypeSwitch<mlir::Operation*>(op)
        .Case([&](OutputOp o) {
          environment_.outputs[o.getName().str()] = in(o.getValue()).to_array();
        })
        .Case([&](WriteOp o) {
          environment_.writes[o.getName().str()] = in(o.getValue()).to_array();
        })
        .Case([&](BindSizeOp o) {
          Interval range = o->getParentOfType<ModelOp>().bounds().range(Size::symbol(o.getName()));
          environment_.sizes[o.getName().str()] =
              std::clamp(in(o.getValue()).elements[0].integer(), range.min, range.max);
        })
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
    auto operands = [&] {
      return llvm::map_to_vector(op->getOperands(), [&](mlir::Value v) { return &in(v); });
    };
    if (is_attention(op))
      return attend(op, operands(), result);
    if (auto call = llvm::dyn_cast<ExternOp>(op))
      return call_extern(call, environment_, operands(), result);
    llvm::TypeSwitch<mlir::Operation*>(op)
        .Case([&](InputOp o) { result = Tensor(environment_.inputs->at(o.getName().str())); })
        .Case([&](ReadOp o) { result = read(o); })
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
          const std::vector<Element>& keys = in(o.getKey()).elements;
          Element* next = result.elements.data();
          for (Element key : keys) {
            size_t each = result.elements.size() / keys.size();
            for (size_t position = 0; position < each; position += 4) {
              std::array<uint32_t, 4> words = philox(key.bits(), position / 4);
              for (uint32_t word : llvm::ArrayRef(words).take_front(each - position))
                *next++ = Element::integer(word, u32);
            }
          }
        })
        .Case([&](BroadcastOp o) {
          const Tensor& input = in(o.getInput());
          if (input.elements.size() == 1)
            return llvm::fill(result.elements, input.elements[0]);
          fill(result, [&, axes = o.getAxes()](IndexRef i) { return input[pick(i, axes)]; });
        })
        // There is one rank here.
        .Case<ReshapeOp, BarrierOp, AllReduceOp, ReduceScatterOp, AllGatherOp>(
            [&](auto o) { result.elements = in(o.getInput()).elements; })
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
        .Case([&](ConvolveOp o) {
          convolve(o, environment_.evaluate(o.getGroups()), in(o.getLhs()), in(o.getRhs()), result);
          round_to_type(result);
        })
        .Case([&](MaxPoolOp o) { max_pool(o, in(o.getInput()), result); })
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

  Tensor read(ReadOp op) const {
    Tensor stored(environment_.variables->at(op.getName().str()));
    StorageAttr storage = environment_.storage.lookup(op.getName());
    if (!storage) {
      stored.shape = environment_.evaluate(op.getType().getShape()); // a sharded one is flat
      return stored;
    }
    mlir::Block decoding;
    mlir::OpBuilder ops(op.getContext());
    ops.setInsertionPointToEnd(&decoding);
    Builder b(ops, op.getLoc());
    Val bytes = b(decoding.addArgument(stored_type(op.getType(), storage), op.getLoc()));
    YieldOp::create(ops, op.getLoc(), decode(bytes, op.getType(), storage).value());
    return std::move(Evaluator(environment_).run(decoding, {std::move(stored)})[0]);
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

runtime::Array initial_value(VariableOp variable, uint64_t seed) {
  Environment environment;
  Index shape = environment.evaluate(variable.getType().getShape());
  if (variable.getInitializer().empty())
    return {variable.getType().getDtype(), {shape.begin(), shape.end()}};
  // A key of its own keeps a variable's value the same when others are added or removed.
  std::array<uint32_t, 4> words = philox(seed, llvm::xxh3_64bits(variable.getName()));
  return Evaluator(environment)
      .run(variable.getInitializer().front(), {Tensor(u64, {}, words.data())})[0]
      .to_array();
}

} // namespace ingot::interpreter
