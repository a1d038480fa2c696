// Every rule keeps values near 1 and slopes small, so that rounding errors do not grow and one
// tolerance serves all graphs.
#include "tests/compiler/random/generator.h"

#include "tests/compiler/internals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ingot::testing {
namespace {

constexpr int64_t max_elements = 20'000;
constexpr int64_t max_inner_elements = 2000;
constexpr int64_t max_image_elements = 450;
constexpr int max_rank = 5;

int64_t most_elements(const Shape& shape) {
  int64_t count = 1;
  for (const Dim& dim : shape)
    count *= evaluate_dim(dim, {{"n", RandomGraph::max_size}, {"m", RandomGraph::max_size}});
  return count;
}

/// Whether `from` is known to broadcast to `to`.
bool stretches(const Shape& from, const Shape& to) {
  return from.size() <= to.size() &&
         std::equal(from.rbegin(), from.rend(), to.rbegin(),
                    [](const Dim& a, const Dim& b) { return a == 1 || a == b; });
}

class Generator {
public:
  Generator(const Recipe& recipe, Module& module, bool gives_margin)
      : recipe_(recipe), module_(module), random_(recipe.seed), gives_margin_(gives_margin),
        n_(recipe.fixed ? recipe.fixed->first : module.dim("n", {.max = RandomGraph::max_size})),
        m_(recipe.fixed ? recipe.fixed->second : module.dim("m", {.max = RandomGraph::max_size})),
        margin_(module.state("margin", recipe.dtype, {})) {
    module.entry("main", [&](Entry& e) { build(e); });
  }

  std::vector<RandomGraph::Input> inputs;

private:
  struct Node {
    uint64_t id;
    Tensor value;
  };

  int below(int count) { return static_cast<int>(random_() % count); }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  Dim any_extent() { return one_of<Dim>({n_, n_, m_, m_, 1, 2, 3, 8, 19}); }
  std::string new_name(const char* prefix) { return prefix + std::to_string(names_++); }

  Tensor input(const Shape& shape, DType dtype, double low = -1, double high = 1) {
    if (depth_ > 0) {
      Tensor values =
          random_uniform(random_(), f32, shape, low, is_floating(dtype) ? high : high + 0.5);
      return cast(is_floating(dtype) ? values : floor(values), dtype);
    }
    inputs.push_back({new_name("x"), dtype, shape, low, high});
    Tensor x = entry_->input(inputs.back().name, dtype, shape);
    if (is_floating(dtype))
      leaves_.push_back(x);
    return x;
  }

  /// A parameter now and then, where the shape allows one.
  Tensor fresh(const Shape& shape) {
    if (below(2) &&
        std::ranges::all_of(shape, [](const Dim& dim) { return dim.constant().has_value(); }))
      return module_.parameter(new_name("w"), recipe_.dtype, shape, init::uniform(-1, 1)).value();
    return input(shape, recipe_.dtype);
  }

  /// A value so far that `accepts` allows, with a leaning to the latest; else a new one.
  Tensor pick(const std::function<bool(const Shape&)>& accepts, const Shape& otherwise) {
    uint64_t salt = random_();
    bool takes_latest = below(2);
    std::optional<Node> best;
    auto rank = [&](const Node& node) { return Random(salt ^ node.id)(); };
    for (const Node& node : nodes_)
      if (accepts(node.value.shape()) && (!best || takes_latest || rank(node) < rank(*best)))
        best = node;
    return best ? best->value : fresh(otherwise);
  }

  Tensor partner(const Tensor& x) {
    Shape shape = x.shape(), part = shape;
    for (Dim& dim : part)
      dim = below(3) ? dim : 1;
    if (below(4) == 0)
      return fresh(part);
    return pick([&](const Shape& other) { return stretches(other, shape); }, part);
  }

  /// The result bends or jumps where `distance` is 0. Exact ties are the same everywhere.
  void near_kink(const Tensor& distance) {
    if (gives_margin_)
      margin_.assign(minimum(margin_, min(where(distance == 0, HUGE_VAL, abs(distance)))));
  }

  void near_tie(const Tensor& x, int axis) {
    Tensor sorted = sort(x, axis);
    near_kink(slice(sorted, axis, {1}) - slice(sorted, axis, {.stop = -1}));
  }

  Tensor unary(const Tensor& x) {
    switch (below(12)) {
    case 0:
      return tanh(x);
    case 1:
      return exp(-x * x);
    case 2:
      return log(1 + x * x);
    case 3:
      return sqrt(1 + pow(x, 2)) - 1.5;
    case 4:
      return near_kink(x), relu(x);
    case 5:
      return near_kink(abs(x) - 0.5), clip(x, -0.5, 0.5);
    case 6:
      return near_kink(x - round(x)), x - floor(x);
    case 7:
      return one_of<Tensor (*)(const Operand&)>({sin, cos, erf, sigmoid, arctan, arcsinh})(x);
    case 8:
      return log1p(x * x) + expm1(-x * x);
    case 9:
      return arctan2(x, hypot(x, 1));
    default:
      return x * -0.75 + 0.25;
    }
  }

  Tensor binary(const Tensor& x) {
    Tensor y = partner(x);
    switch (below(6)) {
    case 0:
      return (x + y) * 0.5;
    case 1:
      return y * 0.5 - x;
    case 2:
      return x * tanh(y);
    case 3:
      return x / (1 + y * y);
    case 4:
      return near_kink(x - y), maximum(x, y);
    default:
      return near_kink(y), where(y < 0, x, y);
    }
  }

  Tensor reduction(const Tensor& x, int axis) {
    std::vector<int> axes{axis};
    if (int other = below(x.rank()); other != axis && below(2))
      axes.push_back(other);
    bool keepdims = below(3);
    Dim count = 1;
    for (int a : axes)
      count = count * x.dim(a);
    switch (below(7)) {
    case 0:
      near_kink(x - max(x, axes, true));
      return tanh(max(x, axes, keepdims)); // finite for an empty row too
    case 1:
      return softmax(x, axis);
    case 2:
      return tanh(log_softmax(x, axis) * 0.25);
    case 3:
      return prod(1 + tanh(x) / (count + 1), axes, keepdims) - 1;
    case 4:
      return x - sum(x, axes, true) / (count + 1);
    default:
      return sum(x, axes, keepdims) / (count + 1);
    }
  }

  Tensor along_axis(const Tensor& x, int axis) {
    Dim extent = x.dim(axis);
    Shape shape = x.shape();
    std::vector<PadWidth> widths(x.rank());
    switch (below(10)) {
    case 0:
      return slice(x, axis,
                   {below(5) - 2, one_of<std::optional<Dim>>({{}, -1, 7}), one_of({1, 1, 2, 3})});
    case 1:
      return flip(x, axis);
    case 2:
      widths[axis] = {below(3), one_of<Dim>({0, 2, m_})};
      return pad(x, widths, PadMode::constant, one_of({0.0, 0.0, 0.5}));
    case 3:
      return concatenate({x, pick([&](const Shape& other) { return other == shape; }, shape)},
                         axis);
    case 4:
      return cumsum(x, axis) / (extent + 1);
    case 5:
      return near_tie(x, axis), sort(x, axis, below(2));
    case 6:
      widths[axis].after = 3;
      return take(pad(x, widths), input({any_extent()}, i32, -3, 2), axis);
    case 7:
      shape[axis] = extent + 2;
      return update_slice(fresh(shape), axis, input({}, i64, 0, 2), x);
    case 8: {
      Shape places(x.rank(), 1);
      places[axis] = extent;
      shape[axis] = 4;
      Tensor target = fresh(shape), at = input(below(2) ? places : x.shape(), i32, -4, 3);
      return below(2) ? scatter(target, at, x, axis)
                      : scatter_add(target, at, x / (extent + 1), axis);
    }
    default:
      widths[axis].before = 2;
      return dynamic_slice(pad(x, widths), axis, input({}, u8, 0, 2), extent);
    }
  }

  Tensor rearrangement(const Tensor& x, int axis) {
    Shape shape = x.shape();
    int choice = below(4);
    if (choice == 0 && x.rank() < max_rank) {
      shape.insert(shape.begin() + axis, any_extent());
      return broadcast_to(expand_dims(x, axis), shape);
    }
    if (choice == 1 && axis > 0) {
      // Two axes become one, or trade their extents.
      std::swap(shape[axis - 1], shape[axis]);
      if (below(2)) {
        shape[axis - 1] = shape[axis - 1] * shape[axis];
        shape.erase(shape.begin() + axis);
      }
      return reshape(x, shape);
    }
    std::vector<int> order(x.rank());
    std::iota(order.begin(), order.end(), 0);
    for (int i = 1; i < x.rank(); ++i)
      std::swap(order[i], order[below(i + 1)]);
    return transpose(x, order);
  }

  Tensor product(const Tensor& x) {
    Dim depth = x.dim(-1), width = any_extent();
    Tensor y;
    if (below(2))
      y = pick([&](const Shape& s) { return s.size() == 2 && s[0] == depth; }, {depth, width});
    else
      y = transpose(
          pick([&](const Shape& s) { return s.size() == 2 && s[1] == depth; }, {width, depth}));
    return matmul(x, y) / (depth + 1);
  }

  /// A window slides over the last axis, or the last two.
  Tensor spatial(Tensor x) {
    while (x.rank() < 3 || (x.rank() == 3 && below(2)))
      x = expand_dims(x, below(2));
    const int64_t window = 1 + below(3), stride = 1 + below(2), padding = window / 2;
    const Dim channels = x.dim(1), width = one_of<Dim>({1, 3, 8, 19});
    auto weight = [&](const Dim& first, const Dim& second) {
      Shape shape(x.rank(), window);
      shape[0] = first, shape[1] = second;
      return fresh(shape) / std::pow(window, x.rank() - 2);
    };
    switch (below(6)) {
    case 0:
      for (int axis = 2; axis < x.rank(); ++axis)
        near_tie(x, axis);
      return tanh(max_pool(x, window, {.stride = stride, .padding = padding}));
    case 1:
      return avg_pool(x, window, {.stride = stride, .padding = padding});
    case 2:
      return conv_transpose(x, weight(channels, width), {.stride = stride}) / (channels + 1);
    case 3:
      if (int64_t groups = channels.constant().value_or(0))
        return conv(x, weight(groups, 1), {.stride = stride, .padding = padding, .groups = groups});
      [[fallthrough]];
    default:
      return conv(x, weight(width, channels), {.stride = stride, .padding = padding}) /
             (channels + 1);
    }
  }

  /// Convolutions in a row, with enough channels for the CPU to choose layouts and algorithms.
  Tensor layers(const Tensor& x) {
    const int64_t inner = one_of({16, 19, 32}), outer = one_of({16, 32, 35});
    auto layer = [&](const Tensor& in, const Dim& width, int64_t window, int64_t groups = 1) {
      Tensor weight = fresh({width, in.dim(1) / groups, window, window});
      return conv(in, weight, {.padding = window / 2, .groups = groups}) /
             (in.dim(1) / groups * window + 1);
    };
    Tensor images = reshape(x, {1, 1, x.dim(0), x.dim(1)}), y = layer(images, inner, 1);
    if (below(3) == 0)
      y = y * 0.5 + layer(y, inner, 3, inner);
    y = unary(layer(y, outer, below(4) ? 3 : 1));
    return reshape(layer(y, 1, 1), x.shape());
  }

  /// A few steps from `x`, inside a region.
  Tensor inner_steps(const Tensor& x) {
    size_t outside = nodes_.size();
    ++depth_;
    nodes_.push_back({random_(), x});
    for (int count = 1 + below(3); count > 0; --count)
      if (Tensor value = step(nodes_.back().value);
          most_elements(value.shape()) <= max_inner_elements)
        nodes_.push_back({random_(), value});
    Tensor result = nodes_.back().value;
    nodes_.resize(outside);
    --depth_;
    return result;
  }

  /// A value shaped like `x` that depends on all of `y`.
  static Tensor blend(const Tensor& x, const Tensor& y) {
    return x * 0.5 + tanh(sum(y) / (reshape(y, {-1}).dim(0) + 1)) * 0.25;
  }

  Tensor region(const Tensor& x) {
    switch (below(x.rank() == 0 ? 2 : 5)) {
    case 0: {
      Tensor flag = input({}, i32, 0, 1) > 0;
      Shape shape;
      auto first = [&] {
        Tensor y = inner_steps(x);
        shape = y.shape();
        return y;
      };
      return cond(flag, first, [&] { return blend(ones(recipe_.dtype, shape), inner_steps(x)); });
    }
    case 1:
      return checkpoint([&] { return inner_steps(x); });
    case 2: {
      auto step = [&](const Tensors& carry, const Tensors& row) {
        Tensor y = inner_steps((carry[0] + row[0]) * 0.5);
        return Scanned{{carry[1], blend(carry[0], y)}, {y}};
      };
      Tensor start = sum(x, 0) / (x.dim(0) + 1);
      Scanned result = scan(step, {start, -start}, {x}, {.reverse = below(2) == 0});
      return below(3) ? result.ys[0] : result.carry[1];
    }
    case 3: {
      // The probe assigns its margin, which only a loop can; this also holds vmap to one.
      auto step = [&](const Tensors&, const Tensors& row) {
        return Scanned{{}, {inner_steps(row[0])}};
      };
      return gives_margin_ ? scan(step, {}, {x}).ys[0]
                           : vmap([&](Tensor row) { return inner_steps(row); }, x);
    }
    default:
      Tensor length = minimum(input({}, i32, 0, 9), x.dim(0));
      return sum(tanh(dynamic_slice(x, 0, 0, as_dim(length, x.dim(0)))), 0) / 4;
    }
  }

  Tensor step(Tensor x) {
    if (depth_ < 2 && below(10) == 0 && x.rank() < max_rank - 1 &&
        most_elements(x.shape()) <= max_inner_elements)
      return region(x);
    int rule = below(x.rank() == 0 ? 5 : 13), axis = x.rank() == 0 ? 0 : below(x.rank());
    if (rule < 5)
      return rule < 2 ? unary(x) : binary(x);
    if (rule < 9)
      return rule < 7 ? reduction(x, axis) : along_axis(x, axis);
    if (rule == 12 && x.rank() == 2 && most_elements(x.shape()) <= max_image_elements &&
        below(3) == 0)
      return layers(x);
    if (rule == 12 && x.rank() < max_rank && most_elements(x.shape()) <= max_inner_elements)
      return spatial(x);
    return rule < 11 ? rearrangement(x, axis) : product(x);
  }

  void build(Entry& e) {
    entry_ = &e;
    if (gives_margin_)
      margin_.assign(HUGE_VAL);
    Variable state = module_.state("state", recipe_.dtype, {8, 8}, init::uniform(-1, 1));
    nodes_ = {{0, state.value()},
              {1, input({n_, 8}, recipe_.dtype)},
              {2, input({n_, m_}, recipe_.dtype)}};
    for (uint64_t seed : recipe_.steps) {
      random_.seed(seed);
      Tensor value = step(pick([](const Shape&) { return true; }, {}));
      if (most_elements(value.shape()) > max_elements || value.rank() > max_rank)
        continue;
      nodes_.push_back({seed, value});
      if (below(5) == 0)
        e.output(new_name("y"), value);
    }

    random_.seed(recipe_.seed + 1);
    Tensor last = nodes_.back().value,
           square = pick([&](const Shape& s) { return s == state.shape(); }, {});
    e.output("last", last);
    state.assign(square * 0.9 + sum(last) * (below(2) ? 1e-4 : 0));
    if (recipe_.with_gradients) {
      Tensor weights = input(last.shape(), recipe_.dtype);
      leaves_.back() = nodes_.front().value;
      for (const Tensor& gradient : grad(sum(last * weights), leaves_))
        e.output(new_name("d"), gradient);
    }
    if (gives_margin_)
      e.output("margin", margin_);
  }

  const Recipe& recipe_;
  Module& module_;
  Random random_;
  bool gives_margin_;
  Dim n_, m_;
  Variable margin_;
  Entry* entry_ = nullptr;
  std::vector<Node> nodes_;
  std::vector<Tensor> leaves_;
  int depth_ = 0; // of regions
  int names_ = 0;
};

} // namespace

Recipe::Recipe(uint64_t seed) : seed(seed) {
  Random random(seed);
  dtype = random() % 3 ? f32 : f64;
  with_gradients = random() % 3;
  steps.resize(4 + random() % 12);
  std::ranges::generate(steps, std::ref(random));
  if (random() % 3 == 0) {
    const uint64_t n = 1 + random() % (random() % 2 ? 2 : 16), m = 1 + random() % 100;
    fixed.emplace(n, m);
  }
}

RandomGraph::RandomGraph(const Recipe& recipe) : module("random"), probe("probe") {
  inputs_ = Generator(recipe, module, /*gives_margin=*/false).inputs;
  Generator with_margin(recipe, probe, /*gives_margin=*/true);
}

Arrays RandomGraph::inputs(Random& random, int64_t n, int64_t m) const {
  Arrays arrays;
  for (const Input& input : inputs_) {
    Extents extents;
    for (const Dim& dim : input.shape)
      extents.push_back(evaluate_dim(dim, {{"n", n}, {"m", m}}));
    arrays[input.name] = random_array(random, input.dtype, extents, input.low, input.high);
  }
  return arrays;
}

} // namespace ingot::testing
