# Fails unless LIBRARY is under 64 KB when stripped and needs nothing beyond the C library.

execute_process(COMMAND ${STRIP} -o stripped_runtime.so ${LIBRARY} COMMAND_ERROR_IS_FATAL ANY)
file(SIZE stripped_runtime.so bytes)
message(STATUS "The stripped core runtime has ${bytes} bytes")
if(bytes GREATER_EQUAL 64000)
  message(FATAL_ERROR "The core runtime must stay under 64 KB")
endif()

execute_process(COMMAND ${READELF} --dynamic ${LIBRARY}
  OUTPUT_VARIABLE dynamic_section COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "NEEDED[^\n]*" needed "${dynamic_section}")
if(NOT needed)
  message(FATAL_ERROR "Cannot read the needed libraries from:\n${dynamic_section}")
endif()
# The loader provides thread-local storage, and libdl is part of libc from glibc 2.34 on.
list(FILTER needed EXCLUDE REGEX "\\[(lib(c|m|pthread|dl)\\.|ld-)")
if(needed)
  message(FATAL_ERROR "The core runtime needs more than the C library: ${needed}")
endif()
