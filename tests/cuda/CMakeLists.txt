# What can be tested of CUDA without a GPU needs NVIDIA's toolkit.
find_path(INGOT_CUDA_INCLUDE cublasLt.h HINTS /usr/local/cuda/include ENV CUDA_HOME PATH_SUFFIXES include)

if(INGOT_CUDA_INCLUDE AND INGOT_WITH_HALIDE)
  add_subdirectory(emulator)

  add_library(ingot_cuda_header_checks OBJECT headers.c)
  target_include_directories(ingot_cuda_header_checks PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(ingot_cuda_header_checks SYSTEM PRIVATE ${INGOT_CUDA_INCLUDE})
endif()
