// How the commands write and read names, types and amounts.
#pragma once

#include <ingot/runtime.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ingot::tools {

std::string join(const std::vector<std::string>& parts, const std::string& separator);

/// "'a', 'b'" for things that have a `name`, or "none".
template <typename Named>
std::string quoted_names(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items)
    names.push_back("'" + item.name + "'");
  return names.empty() ? "none" : join(names, ", ");
}

/// "f32".
std::string dtype_text(DType dtype);

/// "float32 (f32)", since whoever wrote an .npy file knows the type by NumPy's name.
std::string numpy_dtype_text(DType dtype);

/// "f32 [batch, 784]" and "f32 [7, 784]".
std::string type_text(const runtime::TensorInfo& tensor);
std::string type_text(const runtime::Array& array);

/// "512 B" or "2.3 MiB".
std::string bytes_text(std::uint64_t bytes);

/// Splits the NAME=VALUE arguments of `flag`. Throws if one has another form, or repeats a name.
std::map<std::string, std::string> parse_assignments(const std::string& flag,
                                                     const std::string& form,
                                                     const std::vector<std::string>& arguments);

/// A distinct file name, without an extension, for each of the names. One that is safe as it stands
/// is kept.
std::vector<std::string> safe_file_names(const std::vector<std::string>& names);

} // namespace ingot::tools
