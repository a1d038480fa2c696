// Names and arrays as they come through the C API.
#pragma once

#include "runtime/support/boundary.h"
#include "runtime/train/wording.h"

namespace ingot::train {

using support::guarded;
using support::read_options;
using support::write_struct;

inline std::string read_name(const char* name, const std::string& what) {
  if (!name)
    throw Failure(INGOT_INVALID_ARGUMENT, what + " is null");
  return name;
}

/// The caller's array of structs, each of which may stop after any field.
template <typename Struct>
std::vector<Struct> read_structs(const char* name, const Struct* theirs, std::int64_t count) {
  if (count < 0 || count > INT32_MAX)
    throw Failure(INGOT_INVALID_ARGUMENT,
                  std::string("an array of ") + name + " has a count of " + std::to_string(count));
  const ingot_struct_type type = support::struct_type<Struct>(name, sizeof(std::uint32_t));
  std::size_t stride = 0;
  check(ingot_check_structs(&type, theirs, static_cast<std::int32_t>(count), &stride));
  std::vector<Struct> ours(count);
  for (std::size_t i = 0; i < ours.size(); i++)
    check(ingot_read_struct(&type, reinterpret_cast<const char*>(theirs) + (i * stride), &ours[i]));
  return ours;
}

} // namespace ingot::train
