if(NOT TARGET Ingot::dlpack)
  ingot_add_skipped_test(interchange "DLPack's header is not installed")
  return()
endif()

ingot_add_test(dlpack_test LABELS deploy
  SOURCES dlpack_test.cpp gpu_test.cpp
  LIBRARIES Ingot::dlpack ingot_test_support ingot_toy_model)
target_include_directories(dlpack_test SYSTEM PRIVATE ${INGOT_DLPACK_INCLUDE} ${INGOT_OPENCL_INCLUDE})

add_test(NAME DLPack.CallsNoAllocator COMMAND ${CMAKE_NM} --undefined-only $<TARGET_FILE:Ingot::dlpack>)
set_tests_properties(DLPack.CallsNoAllocator PROPERTIES LABELS deploy
  PASS_REGULAR_EXPRESSION "U ingot_call" FAIL_REGULAR_EXPRESSION "U (.?alloc|realloc|[a-z_]*memalign|aligned_alloc|mmap)")

ingot_add_numpy_test(interchange.python ${CMAKE_CURRENT_SOURCE_DIR}/python_test.py
  $<TARGET_FILE:ingot> $<PATH:GET_PARENT_PATH,$<TARGET_PROPERTY:fashion,INGOT_WEIGHTS>>)
