add_subdirectory(dsl)
