# Test doubles of NVIDIA's driver and of cuBLASLt, which run kernels and products on the CPU. Each
# has a folder of its own, so that a test can offer the driver alone.

# ingot_add_emulated_library(TARGET FOLDER NAME VERSION SOURCES...): FOLDER/libNAME.so.VERSION.
function(ingot_add_emulated_library target folder name version)
  add_library(${target} SHARED ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE ${INGOT_CUDA_INCLUDE})
  # The counters must outlive a dlclose, and the real driver must not capture calls between files.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete LINKER:-Bsymbolic)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name}
    SUFFIX .so.${version}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/cuda/${folder})
endfunction()

ingot_add_emulated_library(ingot_test_libcuda driver cuda 1
  driver/devices.cpp
  driver/errors.cpp
  driver/modules.cpp
  driver/streams.cpp
  driver/transfers.cpp
  memory.cpp
  ptx/access.cpp
  ptx/convert.cpp
  ptx/decode.cpp
  ptx/floats.cpp
  ptx/grid.cpp
  ptx/integers.cpp
  ptx/mnemonic.cpp
  ptx/module.cpp)

ingot_add_emulated_library(ingot_test_libcublaslt blas cublasLt 13
  blas/descriptors.cpp
  blas/matmul.cpp)
target_link_libraries(ingot_test_libcublaslt PRIVATE ingot_test_libcuda)
