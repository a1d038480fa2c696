#include "runtime/train/data/dataset.h"

#include <cmath>

namespace ingot::train {

std::int64_t Column::row_elements() const {
  std::int64_t count = 1;
  for (const std::int64_t extent : row_shape)
    count *= extent;
  return count;
}

const std::vector<std::string>& Column::classes() const {
  static const std::vector<std::string> none;
  return csv ? csv->classes : none;
}

std::string Column::title() const {
  return "column " + shown(name) + (origin.empty() ? "" : " (" + origin + ")");
}

std::string Column::place(std::int64_t index, std::int64_t element) const {
  if (csv)
    return origin + ": row " + std::to_string(csv->file_rows[index]) + ", column " +
           shown(csv->fields[element]);
  return title() + ", at index " +
         (row_shape.empty() ? std::to_string(index) : shape_text({index, element}));
}

Column dense_column(const std::string& origin, const ingot_tensor& tensor,
                    std::shared_ptr<const void> owner) {
  if (tensor.rank == 0)
    throw Failure(INGOT_INVALID_ARGUMENT, (origin.empty() ? "the tensor" : origin) +
                                              " is a scalar, but a column needs an axis of rows");
  Column column{.origin = origin,
                .dtype = tensor.dtype,
                .rows = tensor.shape[0],
                .row_shape = {tensor.shape + 1, tensor.shape + tensor.rank},
                .data = static_cast<const char*>(tensor.data),
                .owner = std::move(owner)};
  column.row_stride = column.row_elements() * ingot_dtype_bytes(column.dtype);
  return column;
}

void Dataset::add(const std::vector<Column>& columns) {
  if (chosen_)
    throw Failure(INGOT_INVALID_STATE, "a part of a split cannot take more columns");
  Dataset grown = *this;
  for (const Column& column : columns) {
    if (grown.find(column.name))
      throw Failure(INGOT_INVALID_ARGUMENT, "the data has two columns named " + shown(column.name));
    if (column.rows == 0 || column.row_elements() == 0)
      throw Failure(INGOT_INVALID_ARGUMENT, column.title() + " is empty");
    if (!grown.columns_.empty() && column.rows != grown.rows())
      throw Failure(INGOT_INVALID_ARGUMENT, column.title() + " has " + std::to_string(column.rows) +
                                                " rows, but " + grown.columns_[0].title() +
                                                " has " + std::to_string(grown.rows()));
    grown.columns_.push_back(column);
  }
  columns_.insert(columns_.end(), columns.begin(), columns.end());
}

void Dataset::set_scale(const std::string& name, double scale) {
  if (!std::isfinite(scale))
    throw Failure(INGOT_INVALID_ARGUMENT, "the scale of " + shown(name) + " is not finite");
  const_cast<Column&>(column(name)).scale = scale;
}

const Column* Dataset::find(const std::string& name) const {
  for (const Column& column : columns_)
    if (column.name == name)
      return &column;
  return nullptr;
}

const Column& Dataset::column(const std::string& name) const {
  if (const Column* found = find(name))
    return *found;
  std::vector<std::string> names;
  names.reserve(columns_.size());
  for (const Column& column : columns_)
    names.push_back(column.name);
  throw Failure(INGOT_NOT_FOUND,
                "the data has no column " + shown(name) + "; it has " + shown(names));
}

std::int64_t Dataset::rows() const {
  if (chosen_)
    return std::ssize(*chosen_);
  return columns_.empty() ? 0 : columns_[0].rows;
}

std::uint64_t Dataset::selection() const {
  auto hash = [](const auto& values, std::uint64_t state = 0) {
    for (const auto value : values)
      state = (state ^ static_cast<std::make_unsigned_t<std::decay_t<decltype(value)>>>(value)) *
                  0x100000001B3 +
              1;
    return state;
  };
  // A sum, since the order of the columns means nothing.
  std::uint64_t total = chosen_ ? hash(*chosen_) : 0;
  for (const Column& column : columns_) {
    if (!column.csv)
      continue;
    std::uint64_t own = hash(column.name);
    for (const std::vector<std::string>* names : {&column.csv->fields, &column.csv->classes})
      for (const std::string& name : *names)
        own = hash(name, own + 1);
    total += own;
  }
  return total;
}

Dataset Dataset::subset(std::vector<std::int64_t> rows) const {
  for (std::int64_t& row : rows)
    row = stored_row(row);
  Dataset part = *this;
  part.chosen_ = std::make_shared<std::vector<std::int64_t>>(std::move(rows));
  return part;
}

} // namespace ingot::train
