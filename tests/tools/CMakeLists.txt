find_package(nlohmann_json 3 REQUIRED)

ingot_add_test(runtime_commands_test
  SOURCES commands_test.cpp text_test.cpp
  LIBRARIES ingot_commands ingot_toy_model nlohmann_json::nlohmann_json)
