footfall_library(import_yaml
  SOURCES parser.cpp value.cpp
  PUBLIC footfall::import_source
  PRIVATE yaml-cpp)
