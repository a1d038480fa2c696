add_executable(ranks_test ranks_test.cpp)
target_link_libraries(ranks_test PRIVATE ingot_test_support Ingot::mpi GTest::gmock)
ingot_test_program(ranks_test O0)

set(mpirun ${MPIEXEC_EXECUTABLE} --allow-run-as-root --oversubscribe --bind-to none -n)
foreach(ranks 2 4)
  add_test(NAME Ranks.${ranks}
           COMMAND ${mpirun} ${ranks} $<TARGET_FILE:ranks_test> --gtest_brief=1 --gtest_filter=-Silence.*)
endforeach()
add_test(NAME Ranks.Silence COMMAND ${mpirun} 2 $<TARGET_FILE:ranks_test> --gtest_filter=Silence.*)
set_tests_properties(Ranks.Silence PROPERTIES
                     PASS_REGULAR_EXPRESSION "rank 0: another rank has not answered for 1 seconds")
set_tests_properties(Ranks.2 Ranks.4 Ranks.Silence PROPERTIES LABELS training TIMEOUT 300)

ingot_add_model(train_sharded sharded.cpp)
ingot_add_test(ranks_command_test LABELS training
  SOURCES command_test.cpp
  LIBRARIES ingot_test_programs ingot_test_support Ingot::train)
add_dependencies(ranks_command_test train_sharded)
target_compile_definitions(ranks_command_test PRIVATE
  INGOT_MPIRUN="${MPIEXEC_EXECUTABLE}"
  INGOT_TRAIN_MODELS="${CMAKE_CURRENT_BINARY_DIR}")
