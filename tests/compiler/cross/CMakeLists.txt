# Builds the runtime and a driver for aarch64 and for WebAssembly, where the tools to build and to run
# them are there.
find_program(INGOT_CROSS_CC aarch64-linux-gnu-gcc)
find_program(INGOT_QEMU qemu-aarch64)
find_program(INGOT_WASM_CC clang HINTS ${LLVM_TOOLS_BINARY_DIR})
find_program(INGOT_NODE node)
find_file(INGOT_WASI_LIBC libc.a PATHS /usr/lib/wasm32-wasi NO_DEFAULT_PATH)

add_library(ingot_test_emulator STATIC emulator.cpp)
target_link_libraries(ingot_test_emulator PUBLIC ingot_test_support)

file(GLOB core CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/core/*.c)
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/files/*.c)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.h)

# add_driver(NAME COMPILER SOURCES FLAGS...): sets NAME to the path of the result.
function(add_driver name compiler sources)
  set(driver ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${driver}
    COMMAND ${compiler} -O1 -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR}
            -I${PROJECT_SOURCE_DIR}/runtime/include ${CMAKE_CURRENT_SOURCE_DIR}/driver.c ${sources}
            -o ${driver} ${ARGN}
    DEPENDS driver.c ${sources} ${headers}
    VERBATIM)
  add_custom_target(ingot_${name} DEPENDS ${driver})
  add_dependencies(ingot_test_emulator ingot_${name})
  set(${name} ${driver} PARENT_SCOPE)
endfunction()

if(INGOT_CROSS_CC AND INGOT_QEMU AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  add_driver(aarch64_driver ${INGOT_CROSS_CC} "${core};${files}" -Wl,--no-as-needed -lm -lpthread -ldl)
endif()
if(INGOT_WASM_CC AND INGOT_NODE AND INGOT_WASI_LIBC)
  # An object, which is linked with each model.
  add_driver(wasm_driver ${INGOT_WASM_CC} "${core}" --target=wasm32-wasi -Wno-deprecated -nostdlib -Wl,-r)
endif()

target_compile_definitions(ingot_test_emulator PRIVATE
  INGOT_CROSS_DRIVER="${aarch64_driver}" INGOT_QEMU="${INGOT_QEMU}"
  INGOT_CROSS_ROOT="/usr/aarch64-linux-gnu"
  INGOT_WASM_DRIVER="${wasm_driver}" INGOT_WASM_CC="${INGOT_WASM_CC}" INGOT_NODE="${INGOT_NODE}"
  INGOT_WASM_LAUNCHER="${CMAKE_CURRENT_SOURCE_DIR}/launch.mjs")
