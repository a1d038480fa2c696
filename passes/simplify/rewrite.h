// What the simplifying passes share: rewrite rules as plain functions.
#pragma once

#include "dialects/graph/builder.h"

#include <mlir/IR/PatternMatch.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace ingot::passes {

/// Gives the value that replaces the op's result, or null to decline, having built nothing.
template <typename Op>
using Rule = graph::Val (*)(Op, graph::Builder&);

template <typename Op>
class RulePattern : public mlir::RewritePattern {
public:
  RulePattern(mlir::MLIRContext* context, Rule<Op> rule)
      : RewritePattern(MatchAnyOpTypeTag(), 1, context), rule_(rule) {}

  mlir::LogicalResult matchAndRewrite(mlir::Operation* op,
                                      mlir::PatternRewriter& rewriter) const override {
    auto typed = llvm::dyn_cast<Op>(op);
    graph::Builder builder(rewriter, op->getLoc());
    graph::Val replacement = typed ? rule_(typed, builder) : graph::Val();
    if (!replacement)
      return mlir::failure();
    rewriter.replaceOp(op, replacement.value());
    return mlir::success();
  }

private:
  Rule<Op> rule_;
};

template <typename... Ops>
void add_rules(mlir::RewritePatternSet& patterns, Rule<Ops>... rules) {
  (patterns.add<RulePattern<Ops>>(patterns.getContext(), rules), ...);
}

inline void apply_rules(graph::EntryOp entry, mlir::RewritePatternSet patterns) {
  // Stopping before a fixed point leaves a graph that is still right.
  (void)mlir::applyPatternsGreedily(
      entry, std::move(patterns),
      mlir::GreedyRewriteConfig().setUseTopDownTraversal().enableFolding(false));
}

void add_folding_rules(mlir::RewritePatternSet& patterns);

} // namespace ingot::passes
