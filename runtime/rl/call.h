// An agent's entry point, with memory for its tensors.
#pragma once

#include "runtime/rl/records.h"
#include "runtime/rl/spaces.h"

#include <ingot/runtime.hpp>

#include <optional>

namespace ingot::rl {

/// Null if the model has none of this name.
const runtime::EntryInfo* find_entry(const runtime::Model& model, const std::string& name);

/// The words in one row of a tensor, after its leading axes.
std::int64_t row_width(const runtime::EntryInfo& entry, const runtime::TensorInfo& tensor,
                       std::size_t leading_axes = 1);

/// The inputs `key` and `steps` are scalars. Each other one, but for `weight`, takes the column of
/// its name from records.
class Call {
public:
  /// Every tensor that is not a scalar starts with these extents. `withheld` are inputs that
  /// would have no value here.
  Call(ingot_context* context, const runtime::Model& model, const std::string& name,
       const Layout& layout, const std::vector<std::int64_t>& leading,
       std::initializer_list<std::string_view> withheld);

  /// Runs on these records, which may be fewer than there is room for.
  void run(const float* records, std::span<const std::int64_t> indices, std::uint64_t key = 0,
           std::int64_t steps = 0);
  /// Copies the outputs that are columns into consecutive records.
  void store(float* records, std::int64_t rows) const;

  /// The memory of an input or an output; null if there is none of this name.
  float* find(std::string_view name);
  /// Of an output that has to be there.
  const float* output(std::string_view name);
  std::int64_t rows() const { return rows_; }

private:
  struct Port {
    std::string name;
    runtime::Array array;
    std::optional<Column> column;
  };

  ingot_context* context_;
  std::string name_;
  std::int32_t entry_ = 0;
  std::int64_t record_width_, rows_ = 1, rows_per_index_ = 1;
  std::vector<Port> ports_; ///< the inputs, and then the outputs
  std::vector<ingot_tensor> tensors_;
  std::int32_t inputs_ = 0;
};

} // namespace ingot::rl
