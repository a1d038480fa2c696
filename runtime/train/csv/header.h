// Finds a CSV file's separator and its header, which may lie below a title.
#pragma once

#include "runtime/train/csv/records.h"

#include <ingot/train.h>

namespace ingot::train {

struct Header {
  std::vector<std::string> names;
  RecordReader rows; ///< at the first row of data

  /// The fields of exactly this name or, if there are none, of this name in another case.
  std::vector<std::size_t> find(const std::string& name) const;
};

/// The header is the first row that has all the `wanted` names. With none wanted, it is the last
/// row of text above the numbers.
Header find_header(std::string_view text, const std::vector<std::string>& wanted,
                   const ingot_csv_options& options);

} // namespace ingot::train
