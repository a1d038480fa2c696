// What a report says about one entry point, gathered as the pipeline goes from stage to stage.
#pragma once

#include "compiler/view/layers.h"
#include "compiler/view/listing.h"
#include "compiler/view/view.h"

namespace ingot::view {

/// What all entry points share.
struct Tables {
  Expressions expressions;
  Places places;
  int step_count = 0; // a step's tag is unique in the model
};

/// Call the functions in their order here.
class EntryReport {
public:
  explicit EntryReport(Tables& tables) : tables_(tables) {}

  /// Once simplified.
  void add_graph(graph::EntryOp entry, const Layers& layers);
  /// Once planned.
  void add_steps(graph::EntryOp entry);
  /// Once there is code. A GPU's schedules add temporaries, and plan memory again.
  void add_memory(graph::EntryOp entry);
  /// From the calls in `caller`, the entry point or the function that it became.
  void add_code(mlir::Operation* caller, Listing& listing);
  void add_profile(const Profile& profile);
  json::Object finish();

private:
  struct Step {
    json::Object fields;
    llvm::SetVector<int> reads = {}, writes = {}, functions = {};
  };

  void add_step(mlir::Operation* op, int parent, IrPrinter& printer);
  int add_buffer(mlir::Operation* declaration, const std::string& name);
  void add_use(Step& step, mlir::OpOperand& use, int buffer);
  /// Those that the op is, or stands in for.
  llvm::SmallVector<Step*> steps_of(mlir::Operation* op);

  Tables& tables_;
  json::Object fields_;
  Bounds bounds_;
  std::vector<Step> steps_;
  std::vector<json::Object> buffers_;
  int first_step_ = 0;
};

} // namespace ingot::view
