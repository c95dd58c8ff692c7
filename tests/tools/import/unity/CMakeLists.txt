add_subdirectory(text)
add_subdirectory(clips)
add_subdirectory(graph)
