foreach(data Diabetes Wine Digits)
  string(TOLOWER ${data} module)
  ingot_add_model(classic_${module} estimators.cpp MODULE ${module})
  ingot_add_numpy_test(classic.${module} LABEL classic NEEDS sklearn
    ${CMAKE_CURRENT_SOURCE_DIR}/estimators_test.py ${CMAKE_CURRENT_BINARY_DIR}/classic_${module}.ingot ${data})
endforeach()

ingot_add_numpy_test(classic.example LABEL classic NEEDS sklearn
  ${CMAKE_CURRENT_SOURCE_DIR}/example_test.py ${PROJECT_BINARY_DIR})

ingot_add_test(linalg_test LABELS classic SOURCES linalg_test.cpp mistakes_test.cpp
  LIBRARIES ingot_test_support)
