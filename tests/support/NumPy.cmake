# Tests that are Python scripts and compare with NumPy.

function(ingot_has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy, tomllib" # the latter shows Python 3.11
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(INGOT_NUMPY_PYTHON python3 HINTS /usr/bin VALIDATOR ingot_has_numpy)

function(ingot_add_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES LABELS deploy SKIP_REGULAR_EXPRESSION skipped)
endfunction()

# ingot_add_numpy_test(NAME SCRIPT ARGUMENTS...)
function(ingot_add_numpy_test name)
  if(NOT INGOT_NUMPY_PYTHON)
    ingot_add_skipped_test(${name} "there is no Python 3.11 with NumPy")
    return()
  endif()
  add_test(NAME ${name} COMMAND ${INGOT_NUMPY_PYTHON} -B ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS deploy ENVIRONMENT_MODIFICATION INGOT_CACHE_DIR=set:)
endfunction()
