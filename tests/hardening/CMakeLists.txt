# The runtime under sanitizers, and the fuzzers. Both need Clang's runtime libraries.
include(CheckSourceCompiles)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer,address)
  check_source_compiles(CXX
    [[extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long) { return 0; }]]
    INGOT_HAVE_SANITIZERS)
endif()
if(NOT INGOT_HAVE_SANITIZERS)
  add_test(NAME Sanitizers COMMAND ${CMAKE_COMMAND} -E echo
    "skipped: this needs Clang with libFuzzer, and no sanitizer among the build's own flags")
  set_tests_properties(Sanitizers PROPERTIES LABELS deploy SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

include(Sanitized.cmake)
add_subdirectory(../fuzz ${PROJECT_BINARY_DIR}/tests/fuzz)
