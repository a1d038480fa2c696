# The toy model as a library to link, and as toy/toy.so to open.
add_library(ingot_toy_model STATIC toy_model.c)
add_library(ingot_toy_module MODULE toy_model.c)
foreach(target ingot_toy_model ingot_toy_module)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/include)
endforeach()
set_target_properties(ingot_toy_model PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(ingot_toy_module PROPERTIES
  PREFIX "" OUTPUT_NAME toy LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/toy)
add_dependencies(ingot_toy_model ingot_toy_module)
target_compile_definitions(ingot_toy_model INTERFACE
  INGOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
  INGOT_TOY_LIBRARY="$<TARGET_FILE:ingot_toy_module>")

# These use the shared libraries, which also proves that they export enough.
ingot_add_test(runtime_test
  SOURCES
    artifact_test.cpp
    call_test.cpp
    context_test.cpp
    npy_test.cpp
    safetensors_test.cpp
    threads_test.cpp
    weights_test.cpp
    wrapper_test.cpp
  LIBRARIES ingot_toy_model Ingot::files_shared)

# A program of its own, since it replaces the allocator.
ingot_add_test(runtime_allocation_test
  SOURCES allocation_test.cpp
  LIBRARIES ingot_toy_model Ingot::files)
foreach(function malloc calloc realloc posix_memalign pthread_create)
  target_link_options(runtime_allocation_test PRIVATE LINKER:--wrap=${function})
endforeach()

# Instrumented code is larger, and needs its own libraries.
if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage|-fprofile")
  add_test(NAME CoreRuntime.IsSmallAndNeedsOnlyTheCLibrary
    COMMAND ${CMAKE_COMMAND}
      -DLIBRARY=$<TARGET_FILE:ingot_runtime_shared>
      -DSTRIP=${CMAKE_STRIP}
      -DREADELF=${CMAKE_READELF}
      -P ${CMAKE_CURRENT_SOURCE_DIR}/check_footprint.cmake)
endif()

add_subdirectory(text)
add_subdirectory(train)
