# The scripts become one, in this order.
set(script page/dom.js page/model.js page/kernels.js page/layout.js page/graph.js page/memory.js
           page/details.js page/search.js page/main.js)
add_custom_command(
  OUTPUT page.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/page.cpp -DHTML=page/page.html
          -DSTYLE=page/page.css "-DSCRIPT=${script}" -P embed.cmake
  DEPENDS embed.cmake page/page.html page/page.css ${script}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)

ingot_mlir_library(ingot_view REUSE ingot_passes SOURCES
  diagram.cpp
  entry_report.cpp
  graphviz.cpp
  layers.cpp
  listing.cpp
  report.cpp
  tables.cpp
  text.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
target_include_directories(ingot_view PRIVATE
  ${PROJECT_SOURCE_DIR}/compiler/include
  ${PROJECT_SOURCE_DIR}/frontend/dsl/include
  ${PROJECT_SOURCE_DIR}/frontend/import/include)
target_link_libraries(ingot_library PRIVATE ingot_view)
