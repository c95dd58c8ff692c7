# Not footfall_library: its users get this header's folder, and none of the repository's.
add_library(footfall_client STATIC client.cpp)
add_library(footfall::client ALIAS footfall_client)
target_include_directories(footfall_client PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(footfall_client PUBLIC cxx_std_20)
target_compile_options(footfall_client PRIVATE ${FOOTFALL_WARNINGS})
target_link_libraries(footfall_client PUBLIC footfall::c)
footfall_export(client INCLUDE include)
