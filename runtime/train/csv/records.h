// Cuts the text of a CSV file into rows and cells.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::train {

struct Record {
  std::int64_t row = 0; ///< from 1, with blank rows counted
  /// Without quotes, without the spaces around each, and without the empty ones at the end.
  std::vector<std::string> cells;
  std::size_t width = 0; ///< with those empty ones
  /// The first cell with a quote that is never closed, or that more text follows.
  std::optional<std::size_t> misquoted;
};

/// A copy goes on from the same place.
class RecordReader {
public:
  RecordReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// Passes over blank rows. False at the end.
  bool next(Record& record);
  char separator() const { return separator_; }

private:
  /// Stops at the separator or the row's end. False if the cell is misquoted.
  bool read_cell(std::string& cell);

  std::string_view rest_;
  char separator_;
  std::int64_t row_ = 0;
};

} // namespace ingot::train
