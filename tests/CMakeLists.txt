find_package(GTest REQUIRED)
include(GoogleTest)

# Parsing GoogleTest takes as long as compiling most tests, so they share one precompiled header.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(level O0 O2)
  set(headers ingot_test_headers_${level})
  add_executable(${headers} ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_compile_options(${headers} PRIVATE -${level})
  target_link_libraries(${headers} PRIVATE GTest::gmock GTest::gtest_main)
  target_precompile_headers(${headers} PRIVATE
    <gmock/gmock.h> <cmath> <filesystem> <fstream> <random> <span>)
  set_target_properties(${headers} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

# Most tests spend their time in Ingot, and optimising their own code would take longer than it runs.
function(ingot_test_program name level)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE -${level})
  target_precompile_headers(${name} REUSE_FROM ingot_test_headers_${level})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

# ingot_add_test(NAME [OPTIMIZED] [LABELS label] [DEPLOY filter] SOURCES ... LIBRARIES ...): one
# GoogleTest program, a CTest test a case. Those that the filter picks have the label `deploy`.
function(ingot_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OPTIMIZED "LABELS;DEPLOY" "SOURCES;LIBRARIES")
  if(NOT arg_LABELS)
    set(arg_LABELS general)
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  if(arg_OPTIMIZED)
    ingot_test_program(${name} O2)
  else()
    ingot_test_program(${name} O0)
  endif()
  # Without the cache of code, each compile is a real one, and leaves nothing in the user's home.
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT_MODIFICATION INGOT_CACHE_DIR=set:)
  gtest_discover_tests(${name} TEST_FILTER *-${arg_DEPLOY} ${discovery} LABELS ${arg_LABELS})
  if(arg_DEPLOY)
    gtest_discover_tests(${name} TEST_FILTER ${arg_DEPLOY} ${discovery} LABELS deploy)
  endif()
endfunction()

# ingot_add_lit_tests(FOLDER): a CTest test for each .mlir file below tests/FOLDER.
function(ingot_add_lit_tests folder)
  set(root ${PROJECT_SOURCE_DIR}/tests)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${folder}/*.mlir)
  foreach(file IN LISTS files)
    add_test(NAME ${file}
      COMMAND ${INGOT_LIT} --verbose --skip-test-time-recording ${PROJECT_BINARY_DIR}/tests/${file})
  endforeach()
endfunction()

add_subdirectory(runtime)
add_subdirectory(tools)

if(INGOT_BUILD_COMPILER)
  find_program(INGOT_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
  configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

  add_subdirectory(cuda)
  add_subdirectory(support)
  add_subdirectory(classic)
  add_subdirectory(compatibility)
  add_subdirectory(compiler)
  add_subdirectory(deploy)
  add_subdirectory(dialects)
  add_subdirectory(docs)
  add_subdirectory(experimental)
  add_subdirectory(frontend)
  add_subdirectory(gpu)
  add_subdirectory(interchange)
  add_subdirectory(lora)
  add_subdirectory(package)
  add_subdirectory(passes)
  add_subdirectory(rl)
  add_subdirectory(stdlib)
  add_subdirectory(view)
  if(TARGET Ingot::mpi)
    add_subdirectory(runtime/mpi)
  else()
    add_test(NAME Ranks COMMAND ${CMAKE_COMMAND} -E echo "skipped: MPI is not installed")
    set_tests_properties(Ranks PROPERTIES LABELS training SKIP_REGULAR_EXPRESSION skipped)
  endif()
  add_subdirectory(hardening) # runs the others' tests again
endif()
