# ingot_add_model(LIBRARY MODEL [MODULE module] [NAME name] [TARGET target] [WEIGHTS file]
#                 [EMBED_WEIGHTS] [DEPENDS files...] [OPTIONS flags...])
#
# Compiles a model, and gives a static library to link, which brings the generated header NAME.h and
# the runtime. docs/install.md describes it.

# The target that runs on every processor of a kind, or "".
function(_ingot_target_for_processor result processor)
  string(TOLOWER "${processor}" processor)
  set(${result} "" PARENT_SCOPE)
  if(processor MATCHES "^(x86[-_]64|amd64)$")
    set(${result} x86-64 PARENT_SCOPE)
  elseif(processor MATCHES "^(aarch64|arm64)$")
    set(${result} aarch64 PARENT_SCOPE)
  elseif(processor STREQUAL "wasm32")
    set(${result} wasm32 PARENT_SCOPE)
  endif()
endfunction()

# The build system has to know the outputs' names before the compiler has run.
function(_ingot_model_name result source name)
  if(NOT name STREQUAL "")
  elseif(IS_DIRECTORY "${source}")
    cmake_path(GET source FILENAME name)
  else()
    cmake_path(GET source STEM LAST_ONLY name)
    string(TOLOWER "${source}" lower)
    if(EXISTS "${source}" AND lower MATCHES "[.](cpp|cc|cxx|mlir)$")
      set(definition "^[ \t]*(INGOT_MODULE\\( *|graph\\.model \")([A-Za-z0-9_]+)")
      file(STRINGS "${source}" line REGEX "${definition}" LIMIT_COUNT 1)
      if(line MATCHES "${definition}")
        set(name ${CMAKE_MATCH_2})
      endif()
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
    endif()
  endif()
  # As model_identifier() does in the compiler.
  string(SUBSTRING "${name}" 0 120 name)
  string(REGEX REPLACE "[^A-Za-z0-9]+" "_" name "${name}")
  string(REGEX REPLACE "^_|_$" "" name "${name}")
  string(TOLOWER "${name}_" lower)
  if(name STREQUAL "")
    set(name model)
  elseif(lower MATCHES "^([0-9]|ingot_)")
    set(name model_${name})
  endif()
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# The command that runs `ingot` on the machine that builds, and what it is made of.
function(_ingot_compiler command depends)
  if(TARGET Ingot::ingot AND NOT CMAKE_CROSSCOMPILING AND NOT INGOT_PROGRAM)
    set(program $<TARGET_FILE:Ingot::ingot>)
    set(${depends} Ingot::ingot $<TARGET_FILE:Ingot::compiler>
        $<TARGET_NAME_IF_EXISTS:ingot-halide> $<TARGET_NAME_IF_EXISTS:ingot_halide> PARENT_SCOPE)
  else()
    find_program(INGOT_PROGRAM ingot NO_CMAKE_FIND_ROOT_PATH DOC "The `ingot` that compiles models")
    if(NOT EXISTS "${INGOT_PROGRAM}")
      message(FATAL_ERROR "ingot_add_model needs the compiler, and this Ingot has only the runtime. "
                          "Install the package ingot-compiler, or set INGOT_PROGRAM to the full "
                          "path of an `ingot` that runs on this machine.")
    endif()
    set(program "${INGOT_PROGRAM}")
    set(${depends} "${program}" PARENT_SCOPE)
  endif()

  # A model's C++ runs here, whatever the project's compilers, $CC and $CXX build for.
  set(environment "")
  foreach(variable CC CXX)
    string(REPLACE CC C language ${variable})
    if(INGOT_HOST_${variable})
      list(APPEND environment "${variable}=${INGOT_HOST_${variable}}")
    elseif(CMAKE_CROSSCOMPILING)
      list(APPEND environment --unset=${variable})
    elseif(CMAKE_${language}_COMPILER)
      list(APPEND environment "${variable}=${CMAKE_${language}_COMPILER}")
    endif()
  endforeach()
  set(${command} "${CMAKE_COMMAND}" -E env ${environment} -- "${program}" PARENT_SCOPE)
endfunction()

function(ingot_add_model library source)
  cmake_parse_arguments(PARSE_ARGV 2 arg EMBED_WEIGHTS "MODULE;NAME;TARGET;WEIGHTS" "DEPENDS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ingot_add_model: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES DEPENDS OPTIONS)
  foreach(keyword MODULE NAME TARGET WEIGHTS)
    if(keyword IN_LIST ARGN AND "${arg_${keyword}}" STREQUAL "") # such as a misspelt variable
      list(APPEND arg_KEYWORDS_MISSING_VALUES ${keyword})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES arg_KEYWORDS_MISSING_VALUES)
  if(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "ingot_add_model: no value after ${arg_KEYWORDS_MISSING_VALUES}")
  endif()

  cmake_path(ABSOLUTE_PATH source)
  string(REGEX REPLACE "/+$" "" source "${source}")
  if(DEFINED arg_MODULE)
    list(APPEND arg_OPTIONS --module "${arg_MODULE}")
    if(NOT DEFINED arg_NAME)
      set(arg_NAME "${arg_MODULE}")
    endif()
  endif()
  _ingot_model_name(name "${source}" "${arg_NAME}")

  if(NOT DEFINED arg_TARGET AND CMAKE_CROSSCOMPILING AND NOT arg_OPTIONS MATCHES "(^|;)--target[;=]")
    _ingot_target_for_processor(arg_TARGET "${CMAKE_SYSTEM_PROCESSOR}")
    if(NOT arg_TARGET)
      message(FATAL_ERROR "ingot_add_model: Ingot has no target for the processor "
                          "'${CMAKE_SYSTEM_PROCESSOR}'; name one with TARGET")
    endif()
  endif()
  if(DEFINED arg_TARGET)
    list(APPEND arg_OPTIONS --target "${arg_TARGET}")
  endif()
  if(DEFINED arg_WEIGHTS)
    cmake_path(ABSOLUTE_PATH arg_WEIGHTS)
    list(APPEND arg_OPTIONS --weights "${arg_WEIGHTS}")
    list(APPEND arg_DEPENDS "${arg_WEIGHTS}")
  endif()
  if(arg_EMBED_WEIGHTS)
    list(APPEND arg_OPTIONS --embed-weights)
  endif()
  set(target host)
  if(arg_OPTIONS MATCHES "(^|;)--target[;=]([^;]*)")
    set(target "${CMAKE_MATCH_2}")
  endif()

  # A generator expression may stand for any target.
  set(runtime $<TARGET_NAME_IF_EXISTS:Ingot::files> Ingot::runtime)
  if(target MATCHES "^(cuda|opencl)$")
    if(NOT TARGET Ingot::gpu)
      message(FATAL_ERROR "ingot_add_model: the target ${target} needs Ingot::gpu, and this runtime "
                          "was built without OpenCL's headers")
    endif()
    list(PREPEND runtime Ingot::gpu)
  elseif(target MATCHES "[$]<")
    list(PREPEND runtime $<TARGET_NAME_IF_EXISTS:Ingot::gpu>)
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${library}.ingot")
  _ingot_compiler(ingot compiler_files)
  add_custom_command(
    OUTPUT "${folder}/${name}.o" "${folder}/${name}.h"
    COMMAND ${ingot} compile "${source}" -o "${folder}" --name ${name} --depfile "${folder}.d"
            ${arg_OPTIONS}
    DEPENDS "${source}" ${arg_DEPENDS} ${compiler_files}
    DEPFILE "${folder}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Compiling the model ${library}"
    VERBATIM)

  add_library(${library} STATIC "${folder}/${name}.o" "${folder}/${name}.h")
  target_include_directories(${library} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${library} INTERFACE ${runtime})
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if("C" IN_LIST languages)
    set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
  else()
    set_target_properties(${library} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  # Which other files the folder gets depends on the model, so they cannot be named as outputs.
  set_target_properties(${library} PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY "${folder}"
    ADDITIONAL_CLEAN_FILES "${folder}/${name}.so;${folder}/weights.safetensors"
    INGOT_FOLDER "${folder}")
  if(NOT "--embed-weights" IN_LIST arg_OPTIONS)
    set_target_properties(${library} PROPERTIES INGOT_WEIGHTS "${folder}/weights.safetensors")
  endif()
endfunction()
