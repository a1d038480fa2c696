ingot_add_test(formats_test LABELS deploy SOURCES formats_test.cpp
  LIBRARIES ingot_test_programs Ingot::gpu Ingot::rl)
target_compile_definitions(formats_test PRIVATE
  INGOT_KEPT_DIR="${CMAKE_CURRENT_SOURCE_DIR}" INGOT_WITH_HALIDE=$<BOOL:${INGOT_WITH_HALIDE}>)

# The models are part of the C++ client: they have to keep compiling.
add_executable(client_cpp client.cpp agent.cpp every_op.cpp kept.cpp)
target_link_libraries(client_cpp PRIVATE Ingot::compiler Ingot::text_shared Ingot::train_shared)
set(clients client_cpp)

if(TARGET Ingot::mpi)
  set(assembly ${CMAKE_CURRENT_SOURCE_DIR}/abi-1/${CMAKE_SYSTEM_PROCESSOR}.s)
  add_custom_command(OUTPUT kept.o COMMAND ${INGOT_CLANGXX} -c ${assembly} -o kept.o
    DEPENDS ${assembly} VERBATIM)
  add_executable(client_c client.c kept.o)
  target_link_libraries(client_c PRIVATE
    Ingot::dlpack_shared Ingot::gpu_shared Ingot::mpi_shared Ingot::rl_shared Ingot::text_shared
    Ingot::train_shared)
  list(APPEND clients client_c)
else()
  add_test(NAME compatibility.client_c COMMAND ${CMAKE_COMMAND} -E echo "skipped: MPI is not installed")
  set_tests_properties(compatibility.client_c PROPERTIES LABELS deploy SKIP_REGULAR_EXPRESSION skipped)
endif()

foreach(client IN LISTS clients)
  target_include_directories(${client} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${client} PRIVATE -O0)
  set_target_properties(${client} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_test(NAME compatibility.${client} COMMAND ${client} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(compatibility.${client} PROPERTIES LABELS deploy)
endforeach()
