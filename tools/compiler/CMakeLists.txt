add_executable(ingot-compile
  compile.cpp
  ingot_compile.cpp
  ir.cpp
  model_arguments.cpp
  progress.cpp)
target_link_libraries(ingot-compile PRIVATE ingot_commands Ingot::compiler)
set_target_properties(ingot-compile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

add_executable(ingot ingot.cpp)
target_link_libraries(ingot PRIVATE ingot_commands)
add_dependencies(ingot ingot-compile ingot-model-host)
if(INGOT_WITH_HALIDE)
  add_dependencies(ingot ingot-halide ingot_halide)
endif()
add_executable(Ingot::ingot ALIAS ingot)

add_executable(ingot-opt ingot_opt.cpp)
target_link_libraries(ingot-opt PRIVATE ingot_mlir Ingot::compiler)
