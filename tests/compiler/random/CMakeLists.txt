find_package(CLI11 2.1 REQUIRED)

add_executable(random_graphs generator.cpp main.cpp)
target_link_libraries(random_graphs PRIVATE ingot_test_support ingot_test_internals CLI11::CLI11)
set_target_properties(random_graphs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

foreach(first 0 100 200)
  add_test(NAME random_graphs.from_${first} COMMAND random_graphs --first ${first} --count 100)
endforeach()
foreach(api opencl cuda)
  add_test(NAME random_graphs.${api} COMMAND random_graphs --gpu ${api} --count 12)
  set_tests_properties(random_graphs.${api} PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: ")
endforeach()
