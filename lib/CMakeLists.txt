add_subdirectory(Dims)
add_subdirectory(Proto)
