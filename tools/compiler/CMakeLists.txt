add_executable(ingot-compile
  compile.cpp
  ingot_compile.cpp
  ir.cpp
  model_arguments.cpp
  progress.cpp
  report.cpp)
target_link_libraries(ingot-compile PRIVATE ingot_commands Ingot::compiler)
ingot_install_targets(compiler PRIVATE TARGETS ingot-compile)

add_executable(ingot ingot.cpp)
target_link_libraries(ingot PRIVATE ingot_commands)
add_dependencies(ingot ingot-compile ingot-model-host)
if(INGOT_WITH_HALIDE)
  add_dependencies(ingot ingot-halide ingot_halide)
endif()
add_executable(Ingot::ingot ALIAS ingot)
ingot_install_targets(compiler EXPORT compiler TARGETS ingot ingot_library)

add_executable(ingot-opt ingot_opt.cpp)
target_link_libraries(ingot-opt PRIVATE ingot_mlir Ingot::compiler)
