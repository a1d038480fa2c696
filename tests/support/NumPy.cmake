# Tests that are Python scripts and compare with NumPy.

function(ingot_has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy, tomllib" # the latter shows Python 3.11
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(INGOT_NUMPY_PYTHON python3 HINTS /usr/bin VALIDATOR ingot_has_numpy)

# ingot_add_skipped_test(NAME REASON [LABEL])
function(ingot_add_skipped_test name reason)
  list(APPEND ARGN deploy)
  list(GET ARGN 0 label)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION skipped)
endfunction()

# ingot_add_numpy_test(NAME [LABEL label] [NEEDS module] SCRIPT ARGUMENTS...). The script can import
# examples/python/artifact.py.
function(ingot_add_numpy_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL;NEEDS" "")
  if(NOT arg_LABEL)
    set(arg_LABEL deploy)
  endif()
  if(NOT INGOT_NUMPY_PYTHON)
    ingot_add_skipped_test(${name} "there is no Python 3.11 with NumPy" ${arg_LABEL})
    return()
  endif()
  if(arg_NEEDS)
    execute_process(RESULT_VARIABLE absent COMMAND ${INGOT_NUMPY_PYTHON} -c
      "import importlib.util, sys; sys.exit(not importlib.util.find_spec('${arg_NEEDS}'))")
    if(absent)
      ingot_add_skipped_test(${name} "${INGOT_NUMPY_PYTHON} has no ${arg_NEEDS}" ${arg_LABEL})
      return()
    endif()
  endif()
  add_test(NAME ${name} COMMAND ${INGOT_NUMPY_PYTHON} -B ${arg_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES LABELS ${arg_LABEL})
  set_property(TEST ${name} PROPERTY ENVIRONMENT_MODIFICATION INGOT_CACHE_DIR=set:
    PYTHONPATH=set:${PROJECT_SOURCE_DIR}/examples/python
    LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:Ingot::files_shared>)
endfunction()
