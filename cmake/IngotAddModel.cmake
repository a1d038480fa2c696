# ingot_add_model(TARGET SOURCE [MODULE module] [NAME name] [OPTIONS ...])
#
# Compiles a model, and gives a static library TARGET to link, which brings the generated header
# NAME.h and the runtime. NAME is the module's name by default, or the file's if the source does not
# spell one out. OPTIONS go to `ingot compile`. The target's INGOT_WEIGHTS property is the path of
# the initial weights. The model is compiled again when it, or a header that it includes, changes.
function(ingot_add_model target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "MODULE;NAME" OPTIONS)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ingot_add_model: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()

  cmake_path(ABSOLUTE_PATH source)
  if(arg_MODULE)
    list(APPEND arg_OPTIONS --module ${arg_MODULE})
  endif()

  # The build system has to know the outputs' names before the compiler has run.
  cmake_path(GET source STEM name)
  if(arg_NAME)
    set(name ${arg_NAME})
  elseif(arg_MODULE)
    set(name ${arg_MODULE})
  elseif(EXISTS ${source})
    set(definition "^[ \t]*(INGOT_MODULE\\( *|graph\\.model \")([A-Za-z0-9_]+)")
    file(STRINGS ${source} line REGEX ${definition} LIMIT_COUNT 1)
    if(line MATCHES ${definition})
      set(name ${CMAKE_MATCH_2})
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  endif()
  # As model_identifier() does in the compiler.
  string(REGEX REPLACE "[^A-Za-z0-9]+" "_" name ${name})
  string(REGEX REPLACE "^_|_$" "" name ${name})
  string(TOLOWER ${name}_ lower)
  if(lower MATCHES "^([0-9]|ingot_)")
    set(name model_${name})
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.ingot)
  add_custom_command(
    OUTPUT ${folder}/${name}.o ${folder}/${name}.h
    BYPRODUCTS ${folder}/${name}.so
    COMMAND ${CMAKE_COMMAND} -E env CXX=${CMAKE_CXX_COMPILER}
            $<TARGET_FILE:Ingot::ingot> compile ${source} -o ${folder} --name ${name}
            --depfile ${folder}.d ${arg_OPTIONS}
    DEPENDS ${source} Ingot::ingot $<TARGET_FILE:Ingot::compiler>
            $<TARGET_NAME_IF_EXISTS:ingot-halide> $<TARGET_NAME_IF_EXISTS:ingot_halide>
    DEPFILE ${folder}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Compiling the model ${target}"
    VERBATIM)

  add_library(${target} STATIC ${folder}/${name}.o ${folder}/${name}.h)
  target_include_directories(${target} SYSTEM INTERFACE ${folder})
  target_link_libraries(${target} INTERFACE Ingot::files Ingot::gpu Ingot::runtime)
  set_target_properties(${target} PROPERTIES
    LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${folder}
    INGOT_WEIGHTS ${folder}/weights.safetensors)
endfunction()
