footfall_test(level_file
  SOURCES demo_test.cpp level_file_test.cpp ../formats/gltf_writer.cpp
  LINKS footfall::import_character footfall::import_level)
