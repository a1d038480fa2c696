# Builds the runtime and a driver for aarch64, where the tools to build and to run them are there.
find_program(INGOT_CROSS_CC aarch64-linux-gnu-gcc)
find_program(INGOT_QEMU qemu-aarch64)

add_library(ingot_test_emulator STATIC emulator.cpp)
target_link_libraries(ingot_test_emulator PUBLIC ingot_test_support)

if(INGOT_CROSS_CC AND INGOT_QEMU AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(driver ${CMAKE_CURRENT_BINARY_DIR}/driver-aarch64)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/core/*.c ${PROJECT_SOURCE_DIR}/runtime/files/*.c)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.h)
  add_custom_command(
    OUTPUT ${driver}
    COMMAND ${INGOT_CROSS_CC} -O1 -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR}
            -I${PROJECT_SOURCE_DIR}/runtime/include ${CMAKE_CURRENT_SOURCE_DIR}/driver.c ${sources}
            -o ${driver} -Wl,--no-as-needed -lm -lpthread -ldl
    DEPENDS driver.c ${sources} ${headers}
    VERBATIM)
  add_custom_target(ingot_cross_driver DEPENDS ${driver})
  add_dependencies(ingot_test_emulator ingot_cross_driver)
endif()

target_compile_definitions(ingot_test_emulator PRIVATE
  INGOT_CROSS_DRIVER="${driver}" INGOT_QEMU="${INGOT_QEMU}" INGOT_CROSS_ROOT="/usr/aarch64-linux-gnu")
