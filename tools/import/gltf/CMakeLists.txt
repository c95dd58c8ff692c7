footfall_library(import_gltf
  SOURCES accessor.cpp animation.cpp buffer_file.cpp document.cpp load_model.cpp read_gltf.cpp sampler.cpp
  PUBLIC footfall::import_source
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::tinygltf)
