#include "frontend/import/onnx/call.h"

#include "frontend/import/onnx/operators.h"

#include <cmath>
#include <numeric>

namespace ingot::onnx {
namespace {

/// Names the first node on the way to a value whose result was not known.
std::string why_unknown(const Evaluation& evaluation, Id id) {
  auto is_unknown = [&](Id input) {
    return input != absent && !evaluation.values[input].value().known();
  };
  for (const Node* maker; (maker = evaluation.network.flow.producers[id]);) {
    auto source = std::ranges::find_if(maker->inputs, is_unknown);
    if (source == maker->inputs.end())
      return maker->describe() + " at node " + std::to_string(maker->number) +
             " cannot be evaluated while the graph is built; if it works on named sizes, fix them "
             "with --dim NAME=N";
    id = *source;
  }
  return "it depends on '" + evaluation.network.model.slots[id].name +
         "', which is not known until the model runs";
}

} // namespace

Values Evaluation::run(const Graph& graph) {
  for (const Node& node : graph.nodes) {
    CallSite site(node.describe(), {network.model.path.c_str(), node.number});
    Call call(*this, node);
    Values results;
    if (std::optional<Value> known = fold(call))
      results = {*known};
    else
      results = find_operator(node)->build(call).values;
    call.require(!results.empty(), "its graph gives no output");
    // The node has been checked by now, and what it built is dead code.
    if (std::optional<Tensor> composite =
            results[0].known() ? std::nullopt : recognise(call, results[0]))
      results = {*composite};
    for (int i = 0; i < std::ssize(node.outputs); ++i) {
      if (i < std::ssize(results) && node.outputs[i] != absent)
        values[node.outputs[i]] = results[i];
      else if (call.wants(i))
        call.fail("has no output " + std::to_string(i));
    }
  }
  Values outputs;
  for (Id output : graph.outputs)
    outputs.push_back(values[output].value());
  return outputs;
}

void Call::fail(const std::string& message) const {
  throw Error(evaluation.network.model.path + ":" + std::to_string(node.number) + ": " +
              node.describe() + ": " + message);
}

void Call::require(bool condition, const std::string& message) const {
  if (!condition)
    fail(message);
}

bool Call::wants(int output) const {
  return output < std::ssize(node.outputs) && node.outputs[output] != absent;
}

const Value& Call::value(int input) const {
  if (!has(input))
    fail("needs input " + std::to_string(input));
  return evaluation.values[node.inputs[input]].value();
}

Values Call::values(int first) const {
  Values found;
  for (int input = first; input < count(); ++input)
    found.push_back(value(input));
  return found;
}

Tensor Call::ranked(int input, int least, int most) const {
  Tensor x = (*this)[input];
  if (x.rank() < least || x.rank() > most)
    fail("input " + std::to_string(input) + " needs " + std::to_string(least) +
         (least == most ? "" : " to " + std::to_string(most)) + " axes, but is " + x.type_name());
  return x;
}

std::optional<double> Call::constant(int input) const {
  const Known* given = value(input).known();
  return given && given->dtype != u64 ? value(input).constant() : std::nullopt;
}

const Known& Call::known(int input) const {
  const Known* given = value(input).known();
  if (!given)
    fail("'" + evaluation.network.model.slots[node.inputs[input]].name +
         "' decides a shape or an axis, but " + why_unknown(evaluation, node.inputs[input]));
  return *given;
}

Shape Call::sizes(int input) const {
  Shape found;
  for (const Number& number : known(input).elements) {
    if (const auto* ratio = std::get_if<Ratio>(&number)) {
      found.push_back(ratio->bottom == 1 ? ratio->top : ratio->top / ratio->bottom);
    } else {
      require(std::abs(std::get<double>(number)) < 0x1p62,
              "input " + std::to_string(input) + " holds no size");
      found.emplace_back(static_cast<std::int64_t>(std::get<double>(number)));
    }
  }
  return found;
}

Dim Call::size(int input) const {
  require(known(input).elements.size() == 1,
          "input " + std::to_string(input) + " needs one element");
  return sizes(input)[0];
}

Integers Call::integers(int input) const {
  std::optional<Integers> found = to_integers(sizes(input));
  if (!found)
    fail("input " + std::to_string(input) + " cannot depend on named sizes; fix them with --dim");
  return *found;
}

std::int64_t Call::integer(int input) const {
  size(input);
  return integers(input)[0];
}

std::vector<double> Call::reals(int input) const {
  std::vector<double> found;
  for (const Number& number : known(input).elements) {
    std::optional<double> value = to_real(number);
    if (!value)
      fail("input " + std::to_string(input) + " cannot depend on named sizes; fix them with --dim");
    found.push_back(*value);
  }
  return found;
}

double Call::real(int input) const {
  require(known(input).elements.size() == 1,
          "input " + std::to_string(input) + " needs one element");
  return reals(input)[0];
}

std::int64_t Call::positive(Name name, std::optional<std::int64_t> fallback) const {
  std::int64_t given = integer(name, fallback);
  require(given > 0 && given <= INT32_MAX,
          std::string(name) + " cannot be " + std::to_string(given));
  return given;
}

std::string Call::choice(Name name, const std::vector<std::string>& options) const {
  auto given = get<std::string>(name, options.front());
  require(std::ranges::count(options, given) != 0,
          std::string(name) + " cannot be '" + given + "'");
  return given;
}

DType Call::dtype(Name name, std::optional<DType> fallback) const {
  Element element{integer(name, fallback ? std::optional(0) : std::nullopt)};
  std::optional<DType> found = element.code == 0 ? fallback : element.dtype();
  if (!found)
    fail("the type " + element.name() + " is not supported");
  return evaluation.network.held_as(*found);
}

std::optional<Shape> Call::list(Name name, int input) const {
  if (const auto* given = find<Integers>(name))
    return to_shape(*given);
  return has(input) ? std::optional(sizes(input)) : std::nullopt;
}

int Call::axis(std::int64_t given, int rank) const {
  if (given < -rank || given >= rank)
    fail("axis " + std::to_string(given) + " is out of range for " + std::to_string(rank) +
         " axes");
  return static_cast<int>(given < 0 ? given + rank : given);
}

std::vector<int> Call::axes(const std::optional<Shape>& given, int rank) const {
  std::vector<int> found(given ? 0 : rank);
  std::iota(found.begin(), found.end(), 0);
  for (const Dim& each : given.value_or(Shape())) {
    std::optional<std::int64_t> number = each.constant();
    if (!number)
      fail("an axis cannot be " + each.str());
    require(std::ranges::count(found, axis(*number, rank)) == 0,
            "axis " + each.str() + " is named twice");
    found.push_back(axis(*number, rank));
  }
  return found;
}

Value Call::result(Known known) const {
  DType held_as = evaluation.network.held_as(known.dtype);
  return {std::move(known), held_as};
}

Tensor Call::random_key() const {
  const Variable& state = evaluation.network.random_key.value();
  Tensors keys = random_split(state);
  state.assign(keys[0]);
  return keys[1];
}

} // namespace ingot::onnx
