// The DSL's own state: the module behind the handles, and the region that ops go to.
#pragma once

#include "dialects/graph/builder.h"

#include <ingot/adapter.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>
#include <mlir/IR/BuiltinOps.h>

#include <deque>
#include <map>

namespace ingot::detail {

using graph::Val;

/// Replacements for the bounds that a module declares, by name.
using DimOverrides = std::map<std::string, Interval>;

struct ModuleState {
  explicit ModuleState(const std::string& name);

  /// Takes over a model that was parsed in `context`, in place of the empty one.
  void adopt(graph::ModelOp parsed);

  struct Declared {
    std::string name;
    graph::TensorType type;
    graph::VariableOp declaration = {}; // a cache has none
    bool is_read = false, is_assigned = false, is_frozen = false;
    std::optional<std::weak_ptr<const Adapter>> adapter = {};
  };

  /// Gives its index.
  size_t add(Declared variable);

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  mlir::OwningOpRef<mlir::ModuleOp> top;
  graph::ModelOp model;
  Bounds bounds;
  DimOverrides overrides;
  std::deque<Declared> variables;
  llvm::StringSet<> variable_names;
  /// From Variable::start_from, by name.
  std::map<std::string, std::function<runtime::Array()>> first_values;
};

/// What a region may do with variables.
enum class RegionKind {
  plain,
  loop, ///< the value that it reads may be the one that it assigned in an earlier step
  read_only,
};

/// An entry point or an initialiser, or a region inside one.
struct Level {
  Level(mlir::Block& block, RegionKind kind, std::string name = "");

  uint64_t id;
  mlir::Block* block;
  RegionKind kind;
  std::string name;
  // All three go by the variables' indices.
  /// Each value that a variable has had here, the current one last.
  llvm::DenseMap<size_t, llvm::SmallVector<mlir::Value, 2>> values;
  llvm::MapVector<size_t, mlir::Location> assigned;
  /// In a loop, the argument that stands for a variable when a step begins.
  llvm::MapVector<size_t, mlir::BlockArgument> carried;

  struct AdaptedRead {
    Tensor stored;
    decltype(Adapted::product) product;
  };
  /// By the values that adapters have given here.
  llvm::DenseMap<mlir::Value, AdaptedRead> adapted;
};

/// The entry point or initialiser that this thread's ops go to, for as long as it lives.
class Body {
public:
  Body(ModuleState& module, mlir::Block& block);
  ~Body();
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;

  /// Null outside every body.
  static Body* current();

  bool is_entry() const { return llvm::isa<graph::EntryOp>(levels.front().block->getParentOp()); }

  /// A variable's current value.
  mlir::Value read(size_t variable) { return read(variable, levels.size() - 1); }
  void assign(size_t variable, Val value);
  /// Each value that a variable has had, among those that can be seen from here.
  llvm::SmallVector<mlir::Value, 2> history(size_t variable);

  ModuleState& module;
  mlir::OpBuilder ops;
  graph::Builder builder;
  /// The body itself, and then the regions that are open.
  std::vector<Level> levels;
  /// Those of the regions that have been closed.
  llvm::DenseSet<uint64_t> closed_ids;
  /// The values that variables were given in those, by the variables' indices.
  llvm::DenseMap<size_t, llvm::SmallVector<mlir::Value, 2>> closed_assignments;
  llvm::StringSet<> input_names, output_names;

private:
  mlir::Value read(size_t variable, size_t depth);

  Body* outer_;
  /// Errors in an entry point name its own lines, not that of the call that adds it.
  size_t outer_first_site_;
};

/// While one lives, errors name the lines of the user's function that a call of the DSL runs,
/// rather than that call's own. A layer that made the call still counts.
class Callback {
public:
  Callback();
  ~Callback();
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;

private:
  std::string name_;
  Location location_;
};

struct SymbolicDim {
  Size size;
};

/// The way behind the public handles.
struct Access {
  static Size size(const Dim& dim) {
    return dim.symbolic_ ? dim.symbolic_->size : Size(dim.value_);
  }
  static Dim dim(const Size& size);
  static Sizes sizes(const Shape& shape) { return llvm::map_to_vector<4>(shape, size); }
  static Shape shape(llvm::ArrayRef<Size> sizes);

  static Tensor tensor(const Body& body, mlir::Value value);
  static bool is_empty(const Tensor& tensor) { return tensor.value_ == nullptr; }
  static uint64_t level_id(const Tensor& tensor) { return tensor.body_; }
  /// Null unless the tensor can be seen from where the body is now.
  static mlir::Value value(const Body& body, const Tensor& tensor);

  static const auto& content(const Operand& operand) { return operand.value_; }
  static const std::vector<int>* list(const Axes& axes) {
    return axes.all_ ? nullptr : &axes.axes_;
  }

  static const std::shared_ptr<ModuleState>& state(const Scope& scope) { return scope.module_; }
  static size_t index(const Variable& variable) { return variable.index_; }
  static ModuleState::Declared& declared(const Variable& variable) {
    return variable.module_->variables[variable.index_];
  }
  static Variable variable(std::shared_ptr<ModuleState> module, size_t index) {
    return {std::move(module), index};
  }
};

/// The location of the current call sites.
mlir::Location site_location(mlir::MLIRContext* context);

/// One call of a DSL function. It names errors, and turns handles into values and back.
class Call {
public:
  Call(std::string name, Location location);
  Call(std::string name, const Operand& first) : Call(std::move(name), first.location()) {}
  ~Call() { b.set_location(outer_location_); }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

private:
  CallSite site_;

public:
  Body& body;
  graph::Builder& b;

  template <typename... Args>
  [[noreturn]] void fail(const char* format, Args&&... args) const {
    b.fail(format, std::forward<Args>(args)...);
  }

  Val value(const Tensor& tensor) const;
  Tensor result(mlir::Value value) const { return Access::tensor(body, value); }

  graph::Vals values(const Tensors& tensors) const;
  Tensors results(llvm::ArrayRef<Val> values) const;

  /// The values that a size from the user can take.
  Interval range(const Size& size) const;
  /// A checked type.
  graph::TensorType type(DType dtype, const Shape& shape) const;
  /// An axis of a tensor with this rank, counted from the front.
  int64_t axis(int axis, int64_t rank, graph::TensorType about) const;
  /// Distinct axes, in the order given.
  graph::Axes axes(const Axes& axes, int64_t rank, graph::TensorType about) const;

private:
  mlir::Location outer_location_;
};

} // namespace ingot::detail
