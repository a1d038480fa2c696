#include "runtime/train/data/split.h"

#include "runtime/support/shuffle.h"
#include "runtime/train/data/convert.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace ingot::train {
namespace {

/// No epoch has this number.
constexpr std::uint64_t split_stream = ~std::uint64_t{0};

void group_by_label(const Dataset& data, const Column& column, std::vector<std::int64_t>& order) {
  if (column.row_elements() != 1)
    throw Failure(INGOT_INVALID_ARGUMENT, "cannot stratify by " + column.title() +
                                              ", whose rows are not single labels but have shape " +
                                              shape_text(column.row_shape));
  // With the place in `order`, so that each label's rows stay shuffled.
  std::vector<std::tuple<double, std::size_t, std::int64_t>> labelled;
  for (const std::int64_t row : order) {
    double label = 0;
    decode(column.dtype, column.row(data.stored_row(row)), {&label, 1});
    if (label != std::trunc(label))
      throw Failure(INGOT_INVALID_ARGUMENT, column.place(data.stored_row(row), 0) + ": " +
                                                number_text(label) + " is no label to stratify by");
    labelled.emplace_back(label, labelled.size(), row);
  }
  std::ranges::sort(labelled);
  std::ranges::transform(labelled, order.begin(), [](const auto& one) { return std::get<2>(one); });
}

} // namespace

std::pair<Dataset, Dataset> split(const Dataset& data, const ingot_split_options& options) {
  if (options.folds != 0 && (options.fraction != 0 || options.folds < 2))
    throw Failure(INGOT_INVALID_ARGUMENT, "a split takes a fraction or at least 2 folds, not both");
  if (options.folds == 0 && !(options.fraction > 0 && options.fraction < 1))
    throw Failure(INGOT_INVALID_ARGUMENT, "the fraction to hold out must lie between 0 and 1");
  if (options.fold < 0 || options.fold >= std::max(options.folds, 1))
    throw Failure(INGOT_OUT_OF_RANGE, "there is no fold " + std::to_string(options.fold) + " of " +
                                          std::to_string(options.folds) + "; they count from 0");
  const std::int64_t rows = data.rows(),
                     share = std::llround(options.fraction * static_cast<double>(rows));
  if (options.folds != 0 ? rows < options.folds : share == 0 || share == rows)
    throw Failure(INGOT_INVALID_ARGUMENT,
                  "this split of " + std::to_string(rows) + " rows would leave a part empty");

  std::vector<std::int64_t> order(rows);
  support::permute(order, options.seed, split_stream);
  if (options.stratify)
    group_by_label(data, data.column(options.stratify), order);

  // Rows at even steps along that order give each label its share.
  std::vector<bool> is_held(rows);
  for (std::int64_t i = 0, owed = rows / 2; i < rows; i++) {
    owed += share;
    is_held[order[i]] = options.folds != 0 ? i % options.folds == options.fold : owed >= rows;
    owed %= rows;
  }
  std::vector<std::int64_t> kept, held;
  for (std::int64_t row = 0; row < rows; row++)
    (is_held[row] ? held : kept).push_back(row);
  return {data.subset(std::move(kept)), data.subset(std::move(held))};
}

} // namespace ingot::train
