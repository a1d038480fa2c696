find_package(nlohmann_json 3 REQUIRED)

ingot_add_test(import_test
  SOURCES errors_test.cpp models_test.cpp
  LIBRARIES ingot_test_programs ingot_test_support Ingot::text nlohmann_json::nlohmann_json)
