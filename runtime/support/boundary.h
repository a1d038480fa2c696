// What the functions of the C API share: no exception leaves them, and no argument is trusted.
#pragma once

#include "runtime/core/internal.h"
#include "runtime/core/structs.h"
#include "runtime/support/failure.h"

#include <cstdint>
#include <new>

namespace ingot::support {

template <typename Work>
ingot_status guarded(Work work) noexcept {
  try {
    work();
    return INGOT_OK;
  } catch (const Failure& failure) {
    return INGOT_FAIL(failure.status(), "%s", failure.what());
  } catch (const std::bad_alloc&) {
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "out of memory");
  } catch (const std::length_error&) {
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return INGOT_FAIL(INGOT_INVALID_STATE, "a bug in Ingot's runtime: %s", error.what());
  }
}

/// `least` is the size up to the last field that has no default.
template <typename Struct>
constexpr ingot_struct_type struct_type(const char* name, std::uint32_t least = sizeof(Struct)) {
  return {name, least, sizeof(Struct), least < sizeof(Struct) ? 4U : unsigned{alignof(Struct)}};
}

/// The caller's options, which may be null or stop after any field.
template <typename Options>
Options read_options(const char* name, const Options* theirs) {
  const ingot_struct_type type = struct_type<Options>(name, sizeof(std::uint32_t));
  Options ours;
  check(ingot_read_struct(&type, theirs, &ours));
  return ours;
}

/// Fills in the caller's struct.
template <typename Struct>
void write_struct(const char* name, const Struct& ours, Struct* theirs) {
  const ingot_struct_type type = struct_type<Struct>(name);
  check(ingot_write_struct(&type, &ours, theirs));
}

/// An array may be null only if it is empty.
inline void require_array(const void* array, std::size_t count, const std::string& name) {
  if (!array && count > 0)
    throw Failure(INGOT_INVALID_ARGUMENT,
                  name + " is null, but has a length of " + std::to_string(count));
}

} // namespace ingot::support
