# WebAssembly under WASI, with Debian's clang-22, lld-22, wasi-libc and libclang-rt-22-dev-wasm32.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# Clang prefers the name wasm32-wasip1, under which Debian 12 has no C library.
set(CMAKE_C_FLAGS_INIT -Wno-deprecated)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
