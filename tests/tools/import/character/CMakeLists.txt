footfall_test(character
  SOURCES character_file_test.cpp errors_test.cpp fittings_test.cpp hits_test.cpp load_test.cpp
  LINKS footfall::import_bake footfall::import_character footfall::motion footfall::pose footfall::wire)
target_compile_definitions(character_test PRIVATE FOOTFALL_DOCS="${PROJECT_SOURCE_DIR}/docs")
footfall_test(wrap SOURCES wrap_test.cpp LINKS footfall::import_character footfall::test_unity)
