ingot_add_test(rl_test LABELS rl
  SOURCES buffers_test.cpp building_test.cpp environments_test.cpp learning_test.cpp updates_test.cpp
  LIBRARIES ingot_test_support Ingot::rl)
target_compile_definitions(rl_test PRIVATE INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

ingot_add_test(agent_test LABELS rl SOURCES agent_test.cpp LIBRARIES ingot_toy_model Ingot::rl_shared)
target_compile_definitions(agent_test PRIVATE INGOT_AGENTS="${CMAKE_CURRENT_BINARY_DIR}")
foreach(module replay rollouts sequences)
  ingot_add_model(rl_${module} agents.cpp MODULE ${module})
  add_dependencies(agent_test rl_${module})
endforeach()
