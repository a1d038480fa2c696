# Outside projects that use Ingot. A plain `cc` cannot link instrumented libraries.
if(NOT INGOT_INSTALL OR CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage|-fprofile")
  return()
endif()

foreach(script installed fetched runtime_only aarch64 wasm32)
  add_test(NAME package.${script}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(package.${script} PROPERTIES LABELS deploy SKIP_RETURN_CODE 77 TIMEOUT 3600)
endforeach()
set_tests_properties(package.wasm32 PROPERTIES FIXTURES_REQUIRED fashion_trained)
