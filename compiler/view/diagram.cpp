#include "compiler/view/diagram.h"

#include "compiler/view/text.h"
#include "dialects/graph/regions.h"
#include "dialects/kernel/kernel.h"

#include <ingot/error.h>
#include <llvm/Support/Format.h>

using namespace mlir;

namespace ingot::view {
namespace {

using Kind = Diagram::Kind;

std::string literal_text(graph::ConstantOp constant) {
  Attribute value = constant.elements().getSplatValue<Attribute>();
  std::string text;
  llvm::raw_string_ostream out(text);
  if (auto real = dyn_cast<FloatAttr>(value))
    out << llvm::format("%g", real.getValueAsDouble());
  else
    value.print(out, /*elideType=*/true);
  return text;
}

Kind kind_of(Operation* op) {
  if (isa<graph::InputOp, kernel::InputOp>(op))
    return Kind::input;
  if (isa<graph::OutputOp, kernel::OutputOp>(op))
    return Kind::output;
  if (isa<graph::ReadOp, graph::WriteOp, kernel::VariableOp, kernel::CacheOp>(op))
    return Kind::variable;
  if (isa<kernel::TemporaryOp, kernel::ConstantOp>(op))
    return Kind::buffer;
  return op->getNumRegions() > 0 && !isa<kernel::NestOp>(op) ? Kind::control : Kind::op;
}

std::string title_of(Operation* op) {
  std::string title = op->getName().stripDialect().str();
  if (auto name = op->getAttrOfType<StringAttr>("name")) {
    bool stands_alone = kind_of(op) != Kind::op && !isa<graph::WriteOp>(op);
    title = stands_alone ? name.str() : title + " " + name.str();
  } else if (auto reduce = dyn_cast<graph::ReduceOp>(op)) {
    title += " " + stringifyEnum(reduce.getKind()).str();
  } else if (auto compare = dyn_cast<graph::CompareOp>(op)) {
    title += " " + stringifyEnum(compare.getKind()).str();
  }
  auto operands = llvm::map_to_vector(op->getOperands(), [](Value operand) {
    graph::ConstantOp literal = as_literal(operand);
    return literal ? literal_text(literal) : "·";
  });
  return llvm::any_of(op->getOperands(), as_literal)
             ? title + " (" + llvm::join(operands, ", ") + ")"
             : title;
}

std::string types_of(ValueRange values) {
  auto type = [](Value value) {
    bool is_buffer = isa<kernel::BufferType>(value.getType());
    return (is_buffer ? kernel::contents(value) : graph::type_of(value)).str();
  };
  return llvm::join(llvm::map_to_vector(values, type), ", ");
}

std::string region_name(Region& region) {
  Operation* op = region.getParentOp();
  std::string name = op->getName().stripDialect().str();
  if (op->getNumRegions() == 2)
    return name + (region.getRegionNumber() == 0 ? ": true" : ": false");
  if (auto scan = dyn_cast<graph::ScanOp>(op))
    return name + " over " + scan.getLength().str();
  if (isa<kernel::ProductOp>(op))
    return "without a library";
  return isa<kernel::ForOp>(op) ? name + " " + step_detail(op) : name;
}

class DiagramBuilder {
public:
  explicit DiagramBuilder(const Layers& layers) : layers_(layers) {}

  Diagram build(graph::EntryOp entry) {
    diagram_.groups.push_back({0, entry.getName().str()});
    add_block(*entry.getBody(), {0, Layers::top});
    // A loop's arguments come from ops that follow them.
    for (auto [node, value] : uses_)
      if (auto source = nodes_.find(value); source != nodes_.end())
        diagram_.nodes[node].sources.insert(source->second);
    return std::move(diagram_);
  }

private:
  /// A region's group, and the layer that it lies in.
  struct Scope {
    int group, layer;
  };

  int add_group(Diagram::Group group) {
    diagram_.groups.push_back(std::move(group));
    return static_cast<int>(diagram_.groups.size()) - 1;
  }

  int group_of(Scope scope, int layer) {
    if (layers_.common(layer, scope.layer) == layer)
      return scope.group;
    if (int known = groups_.lookup({scope.group, layer}))
      return known;
    int group = add_group({group_of(scope, layers_.parent(layer)), layers_.name(layer)});
    return groups_[{scope.group, layer}] = group;
  }

  int add_node(Diagram::Node node, ValueRange results) {
    int number = static_cast<int>(diagram_.nodes.size());
    diagram_.nodes.push_back(std::move(node));
    for (Value result : results)
      nodes_[result] = number;
    return number;
  }

  void add_sources(int node, Value value) {
    graph::for_each_source(value, [&](Value source) { uses_.emplace_back(node, source); });
  }

  void add_block(Block& block, Scope scope) {
    for (BlockArgument argument : block.getArguments()) {
      std::string title = "argument " + std::to_string(argument.getArgNumber());
      add_sources(
          add_node({scope.group, Kind::control, title, types_of(argument), nullptr}, argument),
          argument);
    }
    for (Operation& op : block) {
      if (kernel::is_step(&op))
        add_step(&op, scope);
      else if (isa<graph::GraphDialect>(op.getDialect()) && !isa<graph::YieldOp>(op))
        add_op(&op, scope);
    }
  }

  void add_regions(Operation* op, Scope scope) {
    for (Region& region : op->getRegions()) {
      int group = add_group({group_of(scope, layers_.of(op)), region_name(region), true});
      add_block(region.front(), {group, layers_.of(op)});
    }
  }

  void add_op(Operation* op, Scope scope) {
    if (op->getNumResults() == 1 && as_literal(op->getResult(0)) &&
        llvm::none_of(op->getUsers(), llvm::IsaPred<graph::YieldOp>))
      return;
    add_regions(op, scope);
    bool gives_away = isa<graph::OutputOp, graph::WriteOp>(op);
    std::string type = types_of(gives_away ? ValueRange(op->getOperands()) : op->getResults());
    graph::ConstantOp literal = op->getNumResults() == 1 ? as_literal(op->getResult(0)) : nullptr;
    int node = add_node({group_of(scope, layers_.of(op)), kind_of(op),
                         literal ? literal_text(literal) : title_of(op), type, op},
                        op->getResults());
    for (Value result : op->getResults())
      add_sources(node, result);
    if (op->getNumResults() == 0)
      for (Value operand : op->getOperands())
        uses_.emplace_back(node, operand);
  }

  /// A buffer is drawn beside the first step that uses it.
  void add_step(Operation* step, Scope scope) {
    bool is_control = kernel::is_control(step);
    int group = group_of(scope, layers_.of(main_op(step)));
    int node = add_node({group, kind_of(step), step_kind(step), step_detail(step), step}, {});
    auto add_use = [&](OpOperand& use) {
      Value buffer = use.get();
      Operation* declaration = buffer.getDefiningOp();
      if (Kind kind = kind_of(declaration); !nodes_.contains(buffer))
        add_node({kind == Kind::input || kind == Kind::output ? 0 : group, kind,
                  title_of(declaration), types_of(buffer), declaration},
                 buffer);
      if (kernel::writes(use))
        diagram_.nodes[nodes_[buffer]].sources.insert(node);
      else
        uses_.emplace_back(node, buffer);
    };
    if (is_control) {
      llvm::for_each(step->getOpOperands(), add_use);
      size_t first = diagram_.nodes.size();
      add_regions(step, scope);
      for (Diagram::Node& inner : llvm::drop_begin(diagram_.nodes, first))
        if (inner.op->getParentOp() == step && !inner.op->getPrevNode())
          inner.sources.insert(node);
    } else {
      kernel::for_each_buffer_use(step, add_use);
    }
  }

  const Layers& layers_;
  Diagram diagram_;
  DenseMap<std::pair<int, int>, int> groups_; // by a scope's group and a layer
  DenseMap<Value, int> nodes_;
  std::vector<std::pair<int, Value>> uses_;
};

} // namespace

std::string Diagram::path(int group) const {
  if (group == 0)
    return "";
  std::string outer = path(groups[group].parent);
  if (groups[group].is_region)
    return outer;
  return outer.empty() ? groups[group].name : outer + "." + groups[group].name;
}

Diagram make_diagram(graph::EntryOp entry, const Layers& layers) {
  return DiagramBuilder(layers).build(entry);
}

std::string step_kind(Operation* step) {
  auto nest = dyn_cast<kernel::NestOp>(step);
  return (nest ? kernel::kind_name(nest.kind()) : step->getName().stripDialect()).str();
}

std::string step_detail(Operation* step) {
  return TypeSwitch<Operation*, std::string>(step)
      .Case([](kernel::NestOp op) {
        return to_string(op.getParallel()) +
               (op.getSerial().empty() ? "" : " over " + to_string(op.getSerial()));
      })
      .Case([](kernel::ForOp op) { return op.getCounter().str() + " < " + op.getCount().str(); })
      .Case([](kernel::ProductOp op) { return to_string(op.getExtents()); })
      .Case([](kernel::CallOp op) { return op.getFunction().str(); })
      .Case([](kernel::CheckOp op) { return op.getMessage().str(); })
      .Case([](kernel::BindSizeOp op) { return op.getName().str(); })
      .Case([](kernel::RequireOp op) { return op.getLhs().str() + " = " + op.getRhs().str(); })
      .Case<kernel::CopyOp, kernel::ExchangeOp, kernel::WaitOp>(
          [](auto op) { return kernel::contents(op.getTo()).str(); })
      .Default(std::string());
}

Operation* main_op(Operation* step) {
  if (auto nest = dyn_cast<kernel::NestOp>(step))
    for (Operation& op : *nest.getBody())
      if (isa<kernel::DotOp, kernel::AttendOp, kernel::ReduceOp>(op))
        return &op;
  return step;
}

SmallVector<graph::EntryOp> choose_entries(graph::ModelOp model,
                                           const std::optional<std::string>& name) {
  SmallVector<graph::EntryOp> chosen;
  SmallVector<std::string> names;
  for (graph::EntryOp entry : model.getOps<graph::EntryOp>()) {
    names.push_back("'" + printable(entry.getName()) + "'");
    if (!name || entry.getName() == *name)
      chosen.push_back(entry);
  }
  if (name && chosen.empty())
    throw Error("the model has no entry point '" + printable(*name) + "'; it has " +
                (names.empty() ? "none" : llvm::join(names, ", ")));
  return chosen;
}

} // namespace ingot::view
