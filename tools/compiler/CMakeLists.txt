add_executable(ingot ingot.cpp)
target_link_libraries(ingot PRIVATE ingot_commands Ingot::compiler)
add_dependencies(ingot ingot-model-host)
add_executable(Ingot::ingot ALIAS ingot)

add_executable(ingot-opt ingot_opt.cpp)
target_link_libraries(ingot-opt PRIVATE ingot_mlir Ingot::compiler)
