// How a failure travels to the entry point that returns it.
#pragma once

#include <cuda.h>

#include <string>

namespace ingot::emulator {

struct Error {
  CUresult code;
  std::string message; ///< For stderr. Empty where the code says it all.
};

inline void require(bool condition, CUresult code = CUDA_ERROR_INVALID_VALUE) {
  if (!condition)
    throw Error{code, {}};
}

} // namespace ingot::emulator
