// What the emulated cuBLASLt keeps in the opaque structures that its callers allocate.
#pragma once

#include <cublasLt.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>

namespace ingot::emulator {

struct Rejection {
  cublasStatus_t status;
  const char* reason;
};

inline void expect(bool condition, const char* reason,
                   cublasStatus_t status = CUBLAS_STATUS_INVALID_VALUE) {
  if (!condition)
    throw Rejection{status, reason};
}

/// Runs the body of an entry point, and turns what it throws into a status.
template <class Body>
cublasStatus_t blas_entry(Body body) try {
  body();
  return CUBLAS_STATUS_SUCCESS;
} catch (const Rejection& rejection) {
  std::fprintf(stderr, "cuBLASLt emulator: %s\n", rejection.reason);
  return rejection.status;
}

// A tag tells a structure from one of another kind, and from memory that was never initialized.

struct Multiplication {
  cublasComputeType_t compute_type = CUBLAS_COMPUTE_32F;
  cudaDataType scale_type;
  std::int32_t transpose_a = CUBLAS_OP_N, transpose_b = CUBLAS_OP_N;
  std::uint32_t tag = 0x7a61'0001;
};

struct Layout {
  cudaDataType type;
  std::int32_t order = CUBLASLT_ORDER_COL;
  std::uint64_t rows, columns;
  std::int64_t leading;
  std::int64_t batch_stride = 0;
  std::int32_t batch_count = 1;
  std::uint32_t tag = 0x7a61'0002;

  bool operator==(const Layout&) const = default;
};

struct Preference {
  std::uint64_t workspace_bytes = 0;
  std::array<std::uint32_t, 4> alignments{256, 256, 256, 256}; ///< Of A, B, C and D.
  std::uint32_t tag = 0x7a61'0003;
};

/// It needs all that the preference offered, so that a promise which is not kept shows.
struct Algorithm {
  Preference needs;
  std::uint32_t tag = 0x7a61'0004;
};

template <class T, class Opaque>
T unwrap(const Opaque* opaque) {
  expect(opaque, "a descriptor is null");
  T value;
  std::memcpy(static_cast<void*>(&value), opaque, sizeof value);
  expect(value.tag == T{}.tag, "a descriptor is not initialized");
  return value;
}

template <class T, class Opaque>
void wrap(const T& value, Opaque* opaque) {
  static_assert(sizeof(T) <= sizeof(Opaque));
  std::memcpy(opaque, &value, sizeof value);
}

} // namespace ingot::emulator
