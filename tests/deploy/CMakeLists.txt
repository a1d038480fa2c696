set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# The example again, so that whatever could clash between two models does.
ingot_add_model(fashion_twin ${PROJECT_SOURCE_DIR}/examples/fashion/fashion.cpp
  NAME twin OPTIONS --seed 1 --dim batch=1..4)

# Each is a plain C program, which exits with 0 if all is well.
foreach(program allocation batches bad_labels two_models)
  add_executable(deploy_${program} ${program}.c)
  target_link_libraries(deploy_${program} PRIVATE fashion)
  target_compile_definitions(deploy_${program} PRIVATE
    FASHION_WEIGHTS="$<TARGET_PROPERTY:fashion,INGOT_WEIGHTS>")
  add_test(NAME deploy.${program} COMMAND deploy_${program})
  set_tests_properties(deploy.${program} PROPERTIES LABELS deploy)
endforeach()
target_sources(deploy_allocation PRIVATE counted_allocations.c)
target_link_libraries(deploy_two_models PRIVATE fashion_twin)
target_compile_definitions(deploy_two_models PRIVATE
  TWIN_WEIGHTS="$<TARGET_PROPERTY:fashion_twin,INGOT_WEIGHTS>")

add_library(deploy_real_time_plugin MODULE real_time_plugin.c)
target_link_libraries(deploy_real_time_plugin PRIVATE fashion)
target_link_options(deploy_real_time_plugin PRIVATE LINKER:-z,now,--exclude-libs,ALL)
target_compile_definitions(deploy_real_time_plugin PRIVATE
  FASHION_WEIGHTS="$<TARGET_PROPERTY:fashion,INGOT_WEIGHTS>")
set_target_properties(deploy_real_time_plugin PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_executable(deploy_real_time counted_allocations.c real_time.c)
target_link_libraries(deploy_real_time PRIVATE pthread ${CMAKE_DL_LIBS})
target_compile_definitions(deploy_real_time PRIVATE PLUGIN="$<TARGET_FILE:deploy_real_time_plugin>")
add_dependencies(deploy_real_time deploy_real_time_plugin)
set_target_properties(deploy_real_time PROPERTIES ENABLE_EXPORTS ON)
add_test(NAME deploy.real_time COMMAND deploy_real_time)
set_tests_properties(deploy.real_time PROPERTIES LABELS deploy SKIP_RETURN_CODE 77)

# A sanitizer brings its own allocator, which the program cannot replace.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*(address|thread|memory)")
  set_tests_properties(deploy.allocation deploy.real_time PROPERTIES DISABLED ON)
endif()

# It compiles in a fraction of the time that its source does.
set(graph ${CMAKE_CURRENT_BINARY_DIR}/fashion.mlir)
add_custom_command(OUTPUT ${graph}
  COMMAND sh -c "\"$0\" ir \"$1\" > \"$2\"" $<TARGET_FILE:ingot>
          ${PROJECT_SOURCE_DIR}/examples/fashion/fashion.cpp ${graph}
  DEPENDS ingot Ingot::compiler ${PROJECT_SOURCE_DIR}/examples/fashion/fashion.cpp
  VERBATIM)
find_program(INGOT_QEMU_X86 qemu-x86_64)

ingot_add_test(targets_test LABELS deploy
  SOURCES cross_test.cpp embedding_test.cpp
  LIBRARIES ingot_test_emulator ingot_toy_model)

ingot_add_test(deploy_test LABELS deploy
  SOURCES add_model_test.cpp header_test.cpp linking_test.cpp shipping_test.cpp ${graph}
  LIBRARIES ingot_test_programs)
target_compile_definitions(deploy_test PRIVATE
  INGOT_EXAMPLE_GRAPH="${graph}"
  INGOT_QEMU_X86="${INGOT_QEMU_X86}"
  INGOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  INGOT_BUILD_DIR="${PROJECT_BINARY_DIR}"
  INGOT_FILES_LIBRARY="$<TARGET_FILE:Ingot::files>"
  INGOT_RUNTIME_LIBRARY="$<TARGET_FILE:Ingot::runtime>"
  INGOT_CMAKE="${CMAKE_COMMAND}"
  INGOT_NM="${CMAKE_NM}"
  INGOT_READELF="${CMAKE_READELF}")
