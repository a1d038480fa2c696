// Runs a user's function to build a region.
#pragma once

#include "dialects/graph/regions.h"
#include "frontend/dsl/body.h"

namespace ingot::detail {

using Function = std::function<Tensors(const Tensors&)>;

/// A function on one tensor, as one on a list.
inline Function on_lists(const std::function<Tensor(Tensor)>& f) {
  return [&f](const Tensors& xs) { return Tensors{f(xs.front())}; };
}

/// A region that is open from its construction until it is closed.
class Traced {
public:
  Traced(const Call& call, RegionKind kind, const std::string& name);
  ~Traced();
  Traced(const Traced&) = delete;
  Traced& operator=(const Traced&) = delete;

  /// Adds arguments with the types of these values.
  graph::Vals add_arguments(llvm::ArrayRef<Val> likes);

  graph::Vals apply(const Function& function, llvm::ArrayRef<Val> arguments) const;

  /// Gives the value that the region leaves in each variable that it assigns.
  using Assignments = llvm::MapVector<size_t, Val>;
  Assignments close();

  /// Closes a loop. Each variable that it assigns joins `initial` and `next`, and gets an argument
  /// after those that they have so far. Gives those variables.
  llvm::SmallVector<size_t> close_loop(graph::Vals& initial, graph::Vals& next);

  graph::Draft draft;

private:
  const Call& call_;
  std::optional<Level> closed_;
};

/// Assigns the last of `results` to these variables, and gives the others.
Tensors assign_last(const Call& call, llvm::ArrayRef<Val> results,
                    llvm::ArrayRef<size_t> variables);

/// `x` with `count` rows, behind a check if need be. Without a count so far, it sets one.
Val with_rows(const Call& call, Val x, std::optional<Size>& count);

/// `values` with exactly the types of `likes`. The message has a "{}" for each of the two lists.
graph::Vals match_types(const Call& call, graph::Vals values, llvm::ArrayRef<Val> likes,
                        const char* message);

} // namespace ingot::detail
