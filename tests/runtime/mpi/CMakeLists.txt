add_executable(ranks_test ranks_test.cpp)
target_include_directories(ranks_test PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ranks_test PRIVATE ingot_test_support Ingot::mpi GTest::gmock)
target_precompile_headers(ranks_test REUSE_FROM ingot_test_headers)
set_target_properties(ranks_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

set(mpirun ${MPIEXEC_EXECUTABLE} --allow-run-as-root --oversubscribe --bind-to none -n)
foreach(ranks 2 4)
  add_test(NAME Ranks.${ranks}
           COMMAND ${mpirun} ${ranks} $<TARGET_FILE:ranks_test> --gtest_brief=1 --gtest_filter=-Silence.*)
endforeach()
add_test(NAME Ranks.Silence COMMAND ${mpirun} 2 $<TARGET_FILE:ranks_test> --gtest_filter=Silence.*)
set_tests_properties(Ranks.Silence PROPERTIES
                     PASS_REGULAR_EXPRESSION "rank 0: another rank has not answered for 1 seconds")
set_tests_properties(Ranks.2 Ranks.4 Ranks.Silence PROPERTIES LABELS training TIMEOUT 300)
