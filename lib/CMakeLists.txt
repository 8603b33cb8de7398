add_subdirectory(Proto)
