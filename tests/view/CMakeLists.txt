find_program(INGOT_NODE NAMES node nodejs)
find_program(INGOT_CHROMIUM NAMES chromium chromium-browser)
find_program(INGOT_DOT dot)

# view_test(NAME SCRIPT PROGRAMS...): is skipped without one of the programs, or if it exits with 77.
function(view_test name script)
  set(command ${INGOT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  foreach(program NODE ${ARGN})
    if(NOT INGOT_${program})
      string(TOLOWER ${program} program)
      set(command sh -c "echo 'skipped: ${program} is not installed' && exit 77")
    endif()
  endforeach()
  add_test(NAME ${name} COMMAND ${command})
  set(environment INGOT_PROGRAM=$<TARGET_FILE:ingot> INGOT_CHROMIUM=${INGOT_CHROMIUM}
                  INGOT_WITH_HALIDE=$<BOOL:${INGOT_WITH_HALIDE}> INGOT_CACHE_DIR=)
  set_tests_properties(${name} PROPERTIES
    LABELS deploy SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${environment}")
endfunction()

view_test(View.Pictures pictures_test.mjs DOT)
view_test(View.Report report_test.mjs CHROMIUM DOT)
view_test(View.Gpt2 gpt2_test.mjs CHROMIUM DOT)
