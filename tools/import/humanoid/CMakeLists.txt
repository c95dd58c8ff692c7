footfall_library(import_humanoid
  SOURCES avatar.cpp
  PUBLIC footfall::import_bake)
