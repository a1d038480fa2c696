#include "tools/text.h"

#include <array>
#include <iomanip>
#include <set>
#include <sstream>

namespace ingot::tools {
namespace {

/// A name that stays inside its folder, is not hidden, and leaves room for a suffix.
std::string make_safe(std::string name) {
  constexpr std::size_t longest = 200;
  if (name.size() > longest) {
    std::size_t cut = longest;
    while (cut > 0 && (static_cast<unsigned char>(name[cut]) & 0xC0) == 0x80)
      cut--; // not in the middle of a UTF-8 sequence
    name.resize(cut);
  }
  for (char& c : name)
    if (c == '/' || c == '\\' || c == '\x7F' || static_cast<unsigned char>(c) < ' ')
      c = '_';
  if (name.empty() || name.front() == '.')
    name.insert(name.begin(), '_');
  return name;
}

} // namespace

std::string join(const std::vector<std::string>& parts, const std::string& separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); i++)
    text.append(i == 0 ? "" : separator).append(parts[i]);
  return text;
}

std::string dtype_text(DType dtype) { return runtime::detail::dtype_name(dtype); }

std::string numpy_dtype_text(DType dtype) {
  static const std::map<char, std::string> kinds = {{'f', "float"}, {'i', "int"}, {'u', "uint"}};
  const std::string name = dtype_text(dtype);
  const auto kind = kinds.find(name.front());
  return kind == kinds.end() ? name : kind->second + name.substr(1) + " (" + name + ")";
}

std::string type_text(const runtime::TensorInfo& tensor) {
  return dtype_text(tensor.dtype) + " [" + join(tensor.shape_text, ", ") + "]";
}

std::string type_text(const runtime::Array& array) {
  return dtype_text(array.dtype()) + " " + runtime::detail::shape_text(array.shape());
}

std::string bytes_text(std::uint64_t bytes) {
  constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); unit++)
    amount /= 1024;
  std::ostringstream text;
  text << std::fixed << std::setprecision(unit == 0 ? 0 : 1) << amount << ' ' << units[unit];
  return text.str();
}

std::map<std::string, std::string> parse_assignments(const std::string& flag,
                                                     const std::string& form,
                                                     const std::vector<std::string>& arguments) {
  std::map<std::string, std::string> values;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == argument.size())
      throw Error(flag + " takes " + form + ", but got '" + argument + "'");
    const std::string name = argument.substr(0, equals);
    if (!values.emplace(name, argument.substr(equals + 1)).second)
      throw Error(flag + " gives '" + name + "' twice");
  }
  return values;
}

std::vector<std::string> safe_file_names(const std::vector<std::string>& names) {
  std::vector<std::string> files(names.size());
  std::set<std::string> taken;
  for (std::size_t i = 0; i < names.size(); i++)
    if (make_safe(names[i]) == names[i] && taken.insert(names[i]).second)
      files[i] = names[i];

  for (std::size_t i = 0; i < names.size(); i++) {
    if (!files[i].empty())
      continue;
    const std::string stem = make_safe(names[i]);
    files[i] = stem;
    for (int copy = 2; !taken.insert(files[i]).second; copy++)
      files[i] = stem + "_" + std::to_string(copy);
  }
  return files;
}

} // namespace ingot::tools
