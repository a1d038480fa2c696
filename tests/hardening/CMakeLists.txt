# The runtime under sanitizers, and the fuzzers. Both need Clang's runtime libraries.
include(CheckSourceCompiles)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer,address)
  check_source_compiles(CXX
    [[extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long) { return 0; }]]
    INGOT_HAVE_SANITIZERS)
endif()
if(NOT INGOT_HAVE_SANITIZERS)
  add_test(NAME Sanitizers COMMAND ${CMAKE_COMMAND} -E echo
    "skipped: this needs Clang with libFuzzer, and no sanitizer among the build's own flags")
  set_tests_properties(Sanitizers PROPERTIES LABELS deploy SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

include(Sanitized.cmake)
add_subdirectory(../fuzz ${PROJECT_BINARY_DIR}/tests/fuzz)

find_package(nlohmann_json 3 REQUIRED)
find_package(MPI COMPONENTS C)
set(mpirun ${MPIEXEC_EXECUTABLE} --allow-run-as-root --oversubscribe --bind-to none -n 2)

# add_sanitized_program(TESTS SANITIZER LIBRARY...): TESTS_SANITIZER, from the objects of a target
# of tests, which are not compiled again. The sanitized libraries come first, so that they take the
# place of the ordinary ones, and so that their copies of inline functions win.
function(add_sanitized_program tests sanitizer)
  set(program ${tests}_${sanitizer})
  add_executable(${program})
  foreach(library runtime files ${ARGN})
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:ingot_${library}_${sanitizer}>)
  endforeach()
  target_sources(${program} PRIVATE $<TARGET_OBJECTS:${tests}>)
  target_link_libraries(${program} PRIVATE ingot_${sanitizer} $<TARGET_PROPERTY:${tests},LINK_LIBRARIES>
    PkgConfig::INGOT_SANITIZED_UNICODE ZLIB::ZLIB m ${CMAKE_DL_LIBS})
  set_target_properties(${program} PROPERTIES
    LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

# add_sanitized_test(NAME FILTER COMMAND...): the tests that the filter picks, in one process.
function(add_sanitized_test name filter)
  add_test(NAME Sanitized.${name} COMMAND ${ARGN} --gtest_brief=1 --gtest_filter=${filter})
  set_tests_properties(Sanitized.${name} PROPERTIES
    LABELS deploy TIMEOUT 600 FAIL_REGULAR_EXPRESSION "] 0 tests" ENVIRONMENT ASAN_OPTIONS=allocator_may_return_null=1)
endfunction()

function(add_test_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE ingot_toy_model GTest::gmock GTest::gtest_main)
  ingot_test_program(${name} O0)
  # As for the programs whose precompiled header it uses.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIE)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
endfunction()

# use_model(TESTS MACRO MODEL): the macro is the folder of a model from ingot_add_model().
function(use_model tests macro model)
  target_compile_definitions(${tests} PRIVATE ${macro}="$<TARGET_FILE_DIR:${model}>")
  add_dependencies(${tests} ${model})
endfunction()

ingot_add_model(hardening_perceptron perceptron.cpp)

# ---- Threads, and the runtime's ordinary tests ----

add_test_objects(sharing_test sharing_test.cpp)
use_model(sharing_test INGOT_PERCEPTRON hardening_perceptron)
target_compile_definitions(sharing_test PRIVATE
  INGOT_TEXT_DATA="${PROJECT_SOURCE_DIR}/tests/runtime/text/data")

foreach(sanitizer asan tsan)
  add_sanitized_program(sharing_test ${sanitizer} text)
  add_sanitized_program(runtime_test ${sanitizer})
  add_sanitized_program(text_test ${sanitizer} text)
  add_sanitized_program(train_data_test ${sanitizer} train)
  add_sanitized_program(trainer_test ${sanitizer} train)
  # It counts allocations in an operator new of its own.
  target_link_options(trainer_test_${sanitizer} PRIVATE -fno-sanitize-link-c++-runtime)
  add_sanitized_program(agent_test ${sanitizer} rl)
  add_sanitized_program(dlpack_test ${sanitizer} dlpack gpu)
  add_sanitized_program(gpu_test ${sanitizer} gpu)
  if(TARGET Ingot::mpi)
    add_sanitized_program(ranks_test ${sanitizer} mpi)
  endif()
  # Real drivers never free their own memory, and order their threads in ways that TSan misses.
  add_sanitized_test(dlpack.${sanitizer} -DLPackOn.* dlpack_test_${sanitizer})
  add_sanitized_test(gpu.${sanitizer} *Gpu.*:Cuda.R*:OpenCL.* gpu_test_${sanitizer})
  if(TARGET Ingot::mpi)
    add_sanitized_test(mpi.${sanitizer} Ranks.* ${mpirun} $<TARGET_FILE:ranks_test_${sanitizer}>)
    # Open MPI leaks, and takes two of its own locks in both orders.
    set_tests_properties(Sanitized.mpi.${sanitizer} PROPERTIES
      ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0;TSAN_OPTIONS=detect_deadlocks=0")
  endif()
  # Megabytes of text would take minutes, and ASan holds on to freed memory.
  foreach(tests agent sharing runtime text train_data trainer)
    add_sanitized_test(${tests}.${sanitizer} -*Megabyte*:*OnVariedLines*:*MemoryStaysFlat
      ${tests}_test_${sanitizer})
  endforeach()
endforeach()
add_sanitized_test(text_lines.asan *OnVariedLines/llama*:*OnVariedLines/bert text_test_asan)

# ---- Failing allocations ----

add_test_objects(failing_test allocation_test.cpp failing_allocator.c)
set_source_files_properties(failing_allocator.c PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS _GNU_SOURCE)
target_compile_definitions(failing_test PRIVATE
  INGOT_TRAIN_DATA="${PROJECT_SOURCE_DIR}/tests/runtime/train/data")
ingot_add_model(hardening_decoder ../frontend/import/data/gpt2 OPTIONS --dim sequences=1..2)
use_model(failing_test INGOT_PERCEPTRON hardening_perceptron)
use_model(failing_test INGOT_DECODER hardening_decoder)
use_model(failing_test INGOT_CLASSIFIER train_classifier)
target_compile_definitions(failing_test PRIVATE INGOT_AGENTS="${PROJECT_BINARY_DIR}/tests/rl")
add_dependencies(failing_test rl_replay rl_rollouts rl_sequences)
add_sanitized_program(failing_test asan gpu rl text train)
# Then operator new is libstdc++'s, which calls malloc.
target_link_options(failing_test_asan PRIVATE -fno-sanitize-link-c++-runtime)
add_sanitized_test(FailingAllocations -FailingOnDriver.* failing_test_asan)

function(add_driver_test name)
  add_sanitized_test(FailingAllocations.${name} FailingOnDriver.${name} ${ARGN} $<TARGET_FILE:failing_test_asan>)
  set_tests_properties(Sanitized.FailingAllocations.${name} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endfunction()

if(INGOT_WITH_HALIDE)
  ingot_add_model(hardening_opencl perceptron.cpp OPTIONS --target opencl)
  use_model(failing_test INGOT_PERCEPTRON_OPENCL hardening_opencl)
  add_driver_test(OpenCl)
endif()
if(TARGET ingot_test_libcublaslt)
  ingot_add_model(hardening_cuda perceptron.cpp OPTIONS --target cuda)
  use_model(failing_test INGOT_PERCEPTRON_CUDA hardening_cuda)
  target_compile_definitions(failing_test PRIVATE
    INGOT_EMULATED_CUDA="$<TARGET_FILE:ingot_test_libcuda>"
    INGOT_EMULATED_BLAS="$<TARGET_FILE:ingot_test_libcublaslt>")
  add_dependencies(failing_test ingot_test_libcublaslt)
  add_driver_test(Cuda)
endif()
if(TARGET Ingot::mpi)
  use_model(failing_test INGOT_SHARDED train_sharded)
  target_sources(failing_test_asan PRIVATE $<TARGET_OBJECTS:ingot_mpi_asan>)
  target_link_libraries(failing_test_asan PRIVATE MPI::MPI_C)
  add_driver_test(Mpi ${mpirun})
endif()
