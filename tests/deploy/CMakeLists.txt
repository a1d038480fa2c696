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
endforeach()
target_link_libraries(deploy_two_models PRIVATE fashion_twin)
target_compile_definitions(deploy_two_models PRIVATE
  TWIN_WEIGHTS="$<TARGET_PROPERTY:fashion_twin,INGOT_WEIGHTS>")
# A sanitizer brings its own allocator, which the program cannot replace.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*(address|thread|memory)")
  set_tests_properties(deploy.allocation PROPERTIES DISABLED ON)
endif()

ingot_add_test(deploy_test
  SOURCES add_model_test.cpp header_test.cpp linking_test.cpp
  LIBRARIES ingot_test_programs)
target_compile_definitions(deploy_test PRIVATE
  INGOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  INGOT_COMPILER_LIBRARY="$<TARGET_FILE:Ingot::compiler>"
  INGOT_FILES_LIBRARY="$<TARGET_FILE:Ingot::files>"
  INGOT_GPU_LIBRARY="$<TARGET_FILE:Ingot::gpu>"
  INGOT_RUNTIME_LIBRARY="$<TARGET_FILE:Ingot::runtime>"
  INGOT_CMAKE="${CMAKE_COMMAND}"
  INGOT_NM="${CMAKE_NM}"
  INGOT_READELF="${CMAKE_READELF}")
