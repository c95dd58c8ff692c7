# The whole of the C API but for gRPC. The two shared libraries differ only in their transport.
footfall_library(c_api
  SOURCES arguments.cpp bundle_cache.cpp character_names.cpp presence.cpp scene.cpp
  PUBLIC footfall::client_core)
target_include_directories(footfall_c_api PUBLIC include)

add_library(footfall_c_entry OBJECT api.cpp unregistered.cpp)
target_link_libraries(footfall_c_entry PUBLIC footfall::c_api)
target_compile_definitions(footfall_c_entry PRIVATE FOOTFALL_VERSION="${PROJECT_VERSION}")
footfall_configure(footfall_c_entry)

# footfall::<name>, as lib<file>.so.
function(footfall_c_library name file transport description)
  set(target footfall_${name})
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/footfall.map")
  add_library(${target} SHARED ${transport})
  add_library(footfall::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  target_compile_options(${target} PRIVATE ${FOOTFALL_WARNINGS})
  target_link_libraries(${target} PRIVATE footfall_c_entry ${ARGN})
  # An editor unloads its plug-ins, which gRPC's threads would not survive.
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports},--as-needed,-z,nodelete")
  if(NOT FOOTFALL_SANITIZE) # A sanitiser's runtime is in the program.
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS "${exports}")
  footfall_export(${name} INCLUDE include)
  footfall_pkg_config(${file} ${target} "${description}")
endfunction()

footfall_c_library(c_core footfall-core no_transport.cpp "The Footfall client, on the host's own transport")
if(FOOTFALL_GRPC)
  footfall_c_library(c footfall grpc_transport.cpp "The Footfall client" footfall::client_grpc)
endif()
