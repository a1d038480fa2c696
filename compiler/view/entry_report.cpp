#include "compiler/view/entry_report.h"

#include "compiler/view/diagram.h"
#include "compiler/view/tags.h"
#include "compiler/view/text.h"
#include "passes/support/blocks.h"

using namespace mlir;

namespace ingot::view {
namespace {

/// A profile knows a step by its text, which the twelve layers of a model may share. So each step
/// is given its number as a name, which that text starts with. A check's name is in its message.
void number_step(Operation* step, int number) {
  if (!isa<kernel::CheckOp, kernel::RequireOp>(step))
    step->setLoc(NameLoc::get(StringAttr::get(step->getContext(), Twine(number)), step->getLoc()));
  add_tag(step, Tag::step, number);
}

int number_of(const Profile::Step& step) {
  int number = none;
  return llvm::to_integer(StringRef(step.ops).split(',').first, number, 10) ? number : none;
}

Size bytes_of(Operation* declaration, const Bounds& bounds) {
  graph::TensorType type = kernel::contents(declaration->getResult(0));
  if (std::optional<BlockLayout> blocks = BlockLayout::of(declaration))
    return blocks->bytes();
  return isa<kernel::TemporaryOp, kernel::CacheOp>(declaration)
             ? kernel::workspace_bytes(type, bounds)
             : type.elements() * graph::byte_width(type.getDtype());
}

Size iterations_of(Operation* step) {
  if (auto nest = dyn_cast<kernel::NestOp>(step))
    return product(nest.extents());
  auto copy = dyn_cast<kernel::CopyOp>(step);
  return copy ? kernel::contents(copy.getTo()).elements() : 0;
}

} // namespace

void EntryReport::add_graph(graph::EntryOp entry, const Layers& layers) {
  // In the order of Diagram::Kind.
  constexpr const char* kinds[] = {"op", "input", "output", "variable", "buffer", "control"};
  Diagram diagram = make_diagram(entry, layers);
  IrPrinter printer(entry);
  json::Array groups, nodes;
  for (const Diagram::Group& group : diagram.groups)
    groups.emplace_back(json::Object{
        {"parent", group.parent}, {"name", printable(group.name)}, {"isRegion", group.is_region}});
  for (const Diagram::Node& node : diagram.nodes) {
    json::Object fields{{"group", node.group},
                        {"kind", kinds[static_cast<int>(node.kind)]},
                        {"title", printable(node.title)},
                        {"type", printable(node.type)},
                        {"sources", json::Array(node.sources)}};
    if (node.op) {
      fields["ir"] = printer.first_line(node.op);
      fields["place"] = tables_.places.add(node.op->getLoc());
      add_tag(node.op, Tag::node, static_cast<int>(nodes.size()));
    }
    nodes.emplace_back(std::move(fields));
  }
  fields_ = json::Object{{"name", printable(entry.getName())},
                         {"groups", std::move(groups)},
                         {"nodes", std::move(nodes)}};
}

void EntryReport::add_steps(graph::EntryOp entry) {
  IrPrinter printer(entry);
  bounds_ = entry.model().bounds();
  first_step_ = tables_.step_count;
  for (Operation& op : *entry.getBody()) {
    if (kernel::is_step(&op))
      add_step(&op, none, printer);
    else if (op.getNumResults() == 1)
      add_buffer(&op, printer.name(op.getResult(0)));
  }
}

int EntryReport::add_buffer(Operation* declaration, const std::string& name) {
  json::Object fields{{"id", name},
                      {"kind", declaration->getName().stripDialect()},
                      {"type", printable(kernel::contents(declaration->getResult(0)).str())},
                      {"bytes", tables_.expressions.add(bytes_of(declaration, bounds_))}};
  if (auto given = declaration->getAttrOfType<StringAttr>("name"))
    fields["name"] = printable(given);
  int number = static_cast<int>(buffers_.size());
  buffers_.push_back(std::move(fields));
  add_tag(declaration, Tag::buffer, number);
  return number;
}

void EntryReport::add_use(Step& step, OpOperand& use, int buffer) {
  (kernel::writes(use) ? step.writes : step.reads).insert(buffer);
}

void EntryReport::add_step(Operation* op, int parent, IrPrinter& printer) {
  bool is_control = kernel::is_control(op);
  SetVector<int> nodes, places;
  auto add_origin = [&](Operation* part) {
    nodes.insert(tag_of(part, Tag::node));
    places.insert(tables_.places.add(part->getLoc()));
  };
  add_origin(main_op(op));
  if (!is_control)
    op->walk(add_origin);
  nodes.remove(none);

  Step step{json::Object{{"kind", step_kind(op)},
                         {"detail", printable(step_detail(op))},
                         {"isControl", is_control},
                         {"parent", parent},
                         {"region", op->getParentRegion()->getRegionNumber()},
                         {"iterations", tables_.expressions.add(iterations_of(op))},
                         {"nodes", json::Array(nodes)},
                         {"places", json::Array(places)},
                         {"ir", is_control ? printer.first_line(op) : printer.text(op)}}};
  auto add = [&](OpOperand& use) {
    add_use(step, use, tag_of(use.get().getDefiningOp(), Tag::buffer));
  };
  if (is_control)
    llvm::for_each(op->getOpOperands(), add);
  else
    kernel::for_each_buffer_use(op, add);

  int number = static_cast<int>(steps_.size());
  steps_.push_back(std::move(step));
  number_step(op, tables_.step_count++);
  if (is_control)
    for (Region& region : op->getRegions())
      for (Operation& inner : region.front())
        add_step(&inner, number, printer);
}

SmallVector<EntryReport::Step*> EntryReport::steps_of(Operation* op) {
  return llvm::map_to_vector(tags_of(op, Tag::step),
                             [&](int number) { return &steps_[number - first_step_]; });
}

void EntryReport::add_memory(graph::EntryOp entry) {
  Expressions& expressions = tables_.expressions;
  kernel::CacheLayout caches(entry.model());
  fields_["caches"] = expressions.add(caches.bytes);
  for (kernel::WorkspaceOp workspace : entry.getOps<kernel::WorkspaceOp>())
    fields_["workspace"] = expressions.add(workspace.getBytes());
  for (kernel::TemporaryOp temporary : entry.getOps<kernel::TemporaryOp>()) {
    if (temporary->use_empty())
      continue;
    int buffer = tag_of(temporary, Tag::buffer);
    if (buffer == none) {
      buffer = add_buffer(temporary, "scratch");
      for (OpOperand& use : temporary->getUses())
        for (Step* step : steps_of(use.getOwner()))
          add_use(*step, use, buffer);
    }
    buffers_[buffer]["offset"] = expressions.add(*temporary.getOffset());
  }
}

void EntryReport::add_code(Operation* caller, Listing& listing) {
  caller->walk([&](Operation* op) {
    auto launch = dyn_cast<kernel::CallOp>(op);
    int function = listing.add(launch ? launch.getFunction() : referenced_symbol(op));
    if (function != none)
      for (Step* step : steps_of(op))
        step->functions.insert(function);
  });
}

void EntryReport::add_profile(const Profile& profile) {
  std::map<int, const Profile::Step*> own;
  for (const Profile::Step& step : profile.steps)
    if (int number = number_of(step) - first_step_; number >= 0 && number < std::ssize(steps_))
      own[number] = &step;
  // A workload may call the entry point many times: as often as a step outside all loops.
  auto outside = llvm::find_if(own, [&](const auto& step) {
    return steps_[step.first].fields.getInteger("parent") == none;
  });
  double calls = outside == own.end() ? 1 : outside->second->calls;
  for (auto [number, step] : own)
    steps_[number].fields["time"] = json::Object{{"ms", step->ms / calls},
                                                 {"calls", step->calls / calls},
                                                 {"gflops", step->gflops},
                                                 {"gbPerS", step->gb_per_s}};
  json::Object sizes;
  for (const auto& [name, value] : profile.sizes)
    sizes[name] = value;
  fields_["profile"] = json::Object{{"absence", printable(profile.absence, 1000)},
                                    {"workload", profile.workload},
                                    {"sizes", std::move(sizes)},
                                    {"threads", profile.threads},
                                    {"peakGflops", profile.peak_gflops},
                                    {"peakGbPerS", profile.peak_gb_per_s}};
}

json::Object EntryReport::finish() {
  json::Array steps, buffers;
  for (Step& step : steps_) {
    step.fields["reads"] = json::Array(step.reads);
    step.fields["writes"] = json::Array(step.writes);
    step.fields["functions"] = json::Array(step.functions);
    steps.emplace_back(std::move(step.fields));
  }
  for (json::Object& buffer : buffers_)
    buffers.emplace_back(std::move(buffer));
  fields_["steps"] = std::move(steps);
  fields_["buffers"] = std::move(buffers);
  return std::move(fields_);
}

} // namespace ingot::view
