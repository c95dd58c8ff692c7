footfall_guide_fuzzer(COMPARISONS)
footfall_library(import_fbx
  SOURCES binary.cpp curve.cpp node.cpp read_fbx.cpp record.cpp scene.cpp settings.cpp stack.cpp text.cpp track.cpp
  PUBLIC footfall::import_source
  PRIVATE ZLIB::ZLIB)
