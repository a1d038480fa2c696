find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME docs.examples
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_examples.py
          ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
