// The schedule of row reductions. A row stays in the cache between its passes. Vectors run along
// the row or across several rows, whichever is contiguous. The order of a sum depends on the shape
// and the machine alone.
#include "passes/cpu/emit/row_passes.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

bool is_better_across(const RowPasses& rows) {
  auto per_element =
      llvm::make_filter_range(rows.ops, [&](Operation* op) { return rows.is_per_element(op); });
  int across = rows.kernel.dependence.contiguity(per_element, rows.first_serial - 1);
  // However contiguous it is, a row as short as a window's would leave most lanes idle.
  int64_t length = rows.most(rows.kernel.extents[rows.last_serial]);
  if (across > 0 && length < rows.lanes &&
      length <= rows.most(rows.kernel.extents[rows.first_serial - 1]))
    return true;
  return across > rows.kernel.dependence.contiguity(per_element, rows.last_serial);
}

void emit_row(RowPasses& rows, Body body) {
  Code& code = body.code();
  for (const RowPass& pass : rows.passes) {
    body.hoist(pass.roots());
    Vs partial = walk(body, rows.first_serial, rows.last_serial, pass.roots(),
                      pass.identities(code, rows.lanes), [&](Body& line, const Vs& so_far) {
                        V end = body.task().extent(rows.last_serial);
                        return rows.sweep_along(pass, line, code.index(0), end, so_far);
                      });
    for (auto [op, lanes] : llvm::zip(pass.reductions, partial))
      body.bind(op->getResult(0), narrow(op, lanes, 1));
  }
  body.store(rows.row_stores);
}

void emit_along(RowPasses& rows) {
  rows.plan_kept_values();
  share_parallel_loops(rows.kernel, 1, [&](Body& body, V begin, V end) {
    rows.reserve_kept_values(body.task());
    if (rows.first_serial == 0)
      return emit_row(rows, body);
    body.code().loop(begin, end, 1,
                     [&](V row) { emit_row(rows, body.at(rows.first_serial - 1, row)); });
  });
}

void emit_across(RowPasses& rows) {
  int lanes = rows.lanes_across();
  share_parallel_loops(rows.kernel, lanes, [&](Body& outer, V begin, V end) {
    sweep(outer, rows.first_serial - 1, begin, end, lanes,
          [&](Body& at) { rows.reduce_lanes(at); });
  });
}

} // namespace

void emit_rows(Kernel& kernel) {
  RowPasses rows(kernel);
  if (kernel.parallel_count > 0 && is_better_across(rows)) {
    if (!emit_columns_in_pieces(rows) && !emit_windows_across(rows))
      emit_across(rows);
  } else if (!emit_lone_row_in_pieces(rows) && !emit_taps_together(rows)) {
    emit_along(rows);
  }
}

} // namespace ingot::cpu
