footfall_library(import_starter
  SOURCES guess_controls.cpp locomotion.cpp starter_file.cpp wording.cpp
  PUBLIC footfall::import_character
  PRIVATE footfall::import_bake)
