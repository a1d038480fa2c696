find_package(GTest REQUIRED)
include(GoogleTest)

# ingot_add_test(NAME SOURCES ... LIBRARIES ...): one GoogleTest program, a CTest test a case.
function(ingot_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

add_subdirectory(runtime)
add_subdirectory(tools)

if(INGOT_BUILD_COMPILER)
  add_subdirectory(support)
  add_subdirectory(compiler)
  add_subdirectory(stdlib)
endif()
