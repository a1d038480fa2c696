add_subdirectory(dsl)
add_subdirectory(import)
