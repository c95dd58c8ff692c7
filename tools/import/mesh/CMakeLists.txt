footfall_library(import_mesh
  SOURCES pack_mesh.cpp read_uri.cpp
  PUBLIC footfall::import_character
  PRIVATE absl::strings footfall::import_formats footfall::import_gltf nlohmann_json::nlohmann_json)
# It runs once for a character, and mostly copies bytes.
set_source_files_properties(pack_mesh.cpp PROPERTIES COMPILE_OPTIONS -O0)
