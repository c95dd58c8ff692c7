footfall_library(import_level
  SOURCES demo_level.cpp gltf_scenery.cpp load_level.cpp obj_scenery.cpp scenery.cpp triangulate.cpp
  PUBLIC footfall::motion
  PRIVATE footfall::import_bake footfall::import_gltf footfall::import_yaml PkgConfig::tinygltf)
