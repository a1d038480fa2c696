// `ingot ir --format dot|svg`.
#include "compiler/pipeline.h"
#include "compiler/support/process.h"
#include "compiler/view/diagram.h"
#include "compiler/view/text.h"
#include "compiler/view/view.h"
#include "dialects/graph/location.h"
#include "dialects/kernel/kernel.h"

#include <llvm/Support/Program.h>

namespace ingot::view {
namespace {

/// In the order of compiler::Stage.
constexpr std::array<llvm::StringLiteral, 4> graph_stages{"graph", "simplified", "kernels",
                                                          "planned"};
constexpr size_t max_svg_nodes = 2000;
constexpr unsigned max_svg_seconds = 60;
constexpr size_t max_label_columns = 80;
constexpr llvm::StringLiteral advice = "draw less with --entry or --layer, or use `ingot report`";

/// Graphviz reads both backslashes and HTML's entities in a label.
std::string label(llvm::ArrayRef<std::string> lines) {
  std::string text;
  for (const std::string& line : lines) {
    if (!text.empty() && !line.empty())
      text += "\\n";
    for (char c : printable(line, max_label_columns))
      text += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  }
  return "label=\"" + text + "\"";
}

class DotWriter {
public:
  explicit DotWriter(const DrawOptions& options) : options_(options) {
    // The limits trade tidiness for time, which otherwise grows steeply.
    out_ << "digraph {\n"
            "  graph [fontname=Helvetica, fontsize=11, labeljust=l, nodesep=0.2, ranksep=0.25,"
            " newrank=true, nslimit=2, mclimit=0.5];\n"
            "  node [fontname=Helvetica, fontsize=10, shape=box, style=filled, fillcolor=white,"
            " color=gray50, height=0.3, margin=\"0.08,0.04\"];\n"
            "  edge [color=gray40, arrowsize=0.6];\n";
  }

  void add(const Diagram& diagram) {
    Entry entry{diagram, "e" + std::to_string(entry_count_++)};
    choose_nodes(entry);
    if (entry.shown.empty() && options_.layer)
      return;
    for (int node : entry.shown) {
      int group = diagram.nodes[node].group;
      entry.members[group].push_back(node);
      for (; group != 0; group = diagram.groups[group].parent)
        entry.children[diagram.groups[group].parent].insert(group);
    }
    write_group(entry, 0, 1);
    for (int node : entry.shown)
      for (int source : diagram.nodes[node].sources)
        if (is_chosen(diagram, node) || is_chosen(diagram, source))
          out_ << "  " << entry.id << "_" << source << " -> " << entry.id << "_" << node << ";\n";
    node_count += entry.shown.size();
  }

  std::string finish() { return text_ + "}\n"; }

  size_t node_count = 0;

private:
  struct Entry {
    const Diagram& diagram;
    std::string id;
    std::set<int> shown = {};
    std::map<int, std::vector<int>> members = {};
    std::map<int, std::set<int>> children = {};
  };

  bool is_chosen(const Diagram& diagram, int node) const {
    return !options_.layer ||
           (diagram.path(diagram.nodes[node].group) + ".").starts_with(*options_.layer + ".");
  }

  /// A layer comes with the nodes that it touches.
  void choose_nodes(Entry& entry) const {
    for (int node : llvm::seq<int>(entry.diagram.nodes.size())) {
      if (is_chosen(entry.diagram, node))
        entry.shown.insert(node);
      for (int source : entry.diagram.nodes[node].sources)
        if (is_chosen(entry.diagram, node) || is_chosen(entry.diagram, source))
          entry.shown.insert({node, source});
    }
  }

  void write_group(Entry& entry, int number, unsigned depth) {
    const Diagram::Group& group = entry.diagram.groups[number];
    const char* look = number == 0       ? "style=solid, color=gray30"
                       : group.is_region ? "style=dashed, color=\"#b45309\""
                                         : "style=\"rounded,filled\", color=\"#94a3b8\","
                                           " fillcolor=\"#3b82f610\"";
    out_.indent(2 * depth) << "subgraph cluster_" << entry.id << "_" << number << " {\n";
    out_.indent(2 * depth + 2) << "graph [" << label(group.name) << ", " << look << "];\n";
    for (int node : entry.members[number])
      out_.indent(2 * depth + 2) << entry.id << "_" << node << " ["
                                 << attributes(entry.diagram.nodes[node]) << "];\n";
    for (int child : entry.children[number])
      write_group(entry, child, depth + 1);
    out_.indent(2 * depth) << "}\n";
  }

  std::string attributes(const Diagram::Node& node) const {
    // In the order of Diagram::Kind.
    constexpr const char* looks[] = {"",
                                     ", fillcolor=\"#bbf7d0\"",
                                     ", fillcolor=\"#fecaca\"",
                                     ", fillcolor=\"#ddd6fe\"",
                                     ", fillcolor=gray93, style=\"rounded,filled\"",
                                     ", fillcolor=\"#fde68a\""};
    llvm::SmallVector<std::string> lines{node.title, node.type};
    if (auto temporary = llvm::dyn_cast_or_null<kernel::TemporaryOp>(node.op);
        temporary && temporary.getOffset())
      lines.push_back("at " + temporary.getOffset()->str());
    if (options_.with_locations && node.op)
      lines.push_back(graph::describe_briefly(node.op->getLoc()));
    return label(lines) + looks[static_cast<int>(node.kind)];
  }

  const DrawOptions& options_;
  std::string text_;
  llvm::raw_string_ostream out_{text_};
  int entry_count_ = 0;
};

struct Drawing {
  std::string dot;
  size_t nodes;
};

Drawing draw(const Module& module, const CompileOptions& options, const DrawOptions& what) {
  check_stage_is_graph(what.stage);
  compiler::Pipeline pipeline(module, compiler::find_target(options.target).chosen_here(), options);
  llvm::SmallVector<graph::EntryOp> entries = choose_entries(pipeline.model(), what.entry);
  Layers layers(pipeline.model());
  pipeline.run_to(
      static_cast<compiler::Stage>(llvm::find(graph_stages, what.stage) - graph_stages.begin()));

  DotWriter writer(what);
  std::set<std::string> known;
  for (graph::EntryOp entry : entries) {
    Diagram diagram = make_diagram(entry, layers);
    writer.add(diagram);
    for (int group : llvm::seq<int>(1, diagram.groups.size()))
      if (diagram.path(diagram.groups[group].parent).empty() && !diagram.groups[group].is_region)
        known.insert("'" + printable(diagram.path(group)) + "'");
  }
  if (what.layer && writer.node_count == 0)
    throw Error("nothing lies in a layer '" + printable(*what.layer) + "' at this stage; " +
                (known.empty() ? "there are no layers"
                               : "the outermost layers are " + llvm::join(known, ", ")));
  return {writer.finish(), writer.node_count};
}

} // namespace

void check_stage_is_graph(const std::string& stage) {
  if (!llvm::is_contained(graph_stages, stage))
    throw Error("the stage '" + stage +
                "' is code, which can only be printed as text; those that " + "can be drawn are " +
                llvm::join(graph_stages, ", "));
}

std::string draw_dot(const Module& module, const CompileOptions& options, const DrawOptions& what) {
  return draw(module, options, what).dot;
}

std::string draw_svg(const Module& module, const CompileOptions& options, const DrawOptions& what) {
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName("dot");
  if (!program)
    throw Error("--format svg needs Graphviz's program `dot`, which is not on the PATH; install "
                "Graphviz, or use --format dot");
  Drawing drawing = draw(module, options, what);
  if (drawing.nodes > max_svg_nodes)
    throw Error(llvm::formatv("the picture has {} nodes, and an SVG takes at most {}; {}",
                              drawing.nodes, max_svg_nodes, advice));

  compiler::TemporaryFolder folder;
  const std::string input = folder / "model.dot", output = folder / "model.svg",
                    errors = folder / "errors";
  compiler::write_file(input, drawing.dot);
  std::string problem;
  // Unlike run_program(), this can stop a child. No count of nodes bounds the time of a layout.
  int status = llvm::sys::ExecuteAndWait(*program, {"dot", "-Tsvg"}, std::nullopt,
                                         {llvm::StringRef(input), {output}, {errors}},
                                         max_svg_seconds, 0, &problem);
  if (problem == "Child timed out")
    throw Error(
        llvm::formatv("Graphviz did not finish in {} seconds; {}", max_svg_seconds, advice));
  if (status != 0)
    throw Error("Graphviz's `dot` failed: " +
                printable(problem.empty()
                              ? llvm::StringRef(compiler::read_file(errors)).trim().str()
                              : problem));
  return compiler::read_file(output);
}

} // namespace ingot::view
