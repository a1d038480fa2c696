// Columns from a CSV file, as spreadsheets save it.
#pragma once

#include "runtime/train/data/bytes.h"
#include "runtime/train/data/dataset.h"

namespace ingot::train {

/// As ingot_csv_column.
struct CsvColumn {
  std::string name;
  std::vector<std::string> fields = {};
  bool is_classes = false;
};

/// A column for each of `wanted` that has a name: numbers as f64, and classes as i32.
std::vector<Column> parse_csv(const Bytes& bytes, std::vector<CsvColumn> wanted,
                              const ingot_csv_options& options);

} // namespace ingot::train
