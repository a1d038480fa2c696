// Named columns with equally many rows.
#pragma once

#include "runtime/train/wording.h"

#include <ingot/train.h>

#include <deque>
#include <memory>
#include <utility>

namespace ingot::train {

/// Where a column lay in a CSV file, and what its numbers stand for.
struct CsvSource {
  std::vector<std::string> fields;
  std::vector<std::int64_t> file_rows;
  std::vector<std::string> classes;
  std::vector<const char*> class_pointers; ///< for the C API
  char separator = 0, decimal_mark = 0;    ///< the mark is 0 if no number showed it
};

/// Copies share the elements.
struct Column {
  std::string name;
  std::string origin; ///< the file, or empty
  ingot_dtype dtype = 0;
  std::int64_t rows = 0;
  std::vector<std::int64_t> row_shape;
  const char* data = nullptr; ///< of any alignment
  std::size_t row_stride = 0; ///< in bytes; windows of tokens may overlap
  std::shared_ptr<const void> owner;
  std::shared_ptr<const CsvSource> csv;
  double scale = 1;

  std::int64_t row_elements() const;
  const char* row(std::int64_t index) const { return data + (index * row_stride); }
  const std::vector<std::string>& classes() const;

  /// "column 'x' (images.npy)".
  std::string title() const;
  /// Says where a user finds an element.
  std::string place(std::int64_t index, std::int64_t element) const;
};

/// A column over a valid tensor's elements.
Column dense_column(const std::string& origin, const ingot_tensor& tensor,
                    std::shared_ptr<const void> owner);

/// Copies are cheap.
class Dataset {
public:
  /// Adds all of them or none.
  void add(const std::vector<Column>& columns);
  void set_scale(const std::string& name, double scale);

  const std::deque<Column>& columns() const { return columns_; }
  const Column* find(const std::string& name) const;
  const Column& column(const std::string& name) const;

  std::int64_t rows() const;
  /// The index in the columns of one of this data set's rows.
  std::int64_t stored_row(std::int64_t row) const { return chosen_ ? (*chosen_)[row] : row; }
  Dataset subset(std::vector<std::int64_t> rows) const;
  /// A hash of which rows, CSV fields and classes it has. Checkpoints hold it, so it cannot change.
  std::uint64_t selection() const;

private:
  std::deque<Column> columns_; ///< which never moves the names that the C API has given out
  std::shared_ptr<const std::vector<std::int64_t>> chosen_; ///< null for all rows
};

} // namespace ingot::train

struct ingot_dataset : ingot::train::Dataset {};
