footfall_library(import_yaml
  SOURCES file.cpp parser.cpp value.cpp
  PUBLIC footfall::import_source
  PRIVATE yaml-cpp)
