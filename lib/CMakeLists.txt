add_subdirectory(Dialect)
add_subdirectory(Dims)
add_subdirectory(Proto)
add_subdirectory(Transforms)
