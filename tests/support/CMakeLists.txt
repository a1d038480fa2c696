add_library(ingot_test_support STATIC arrays.cpp backends.cpp)
target_include_directories(ingot_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(ingot_test_support PUBLIC Ingot::compiler GTest::gtest PRIVATE Ingot::files)
