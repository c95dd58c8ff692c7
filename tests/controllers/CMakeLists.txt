footfall_test(controllers
  SOURCES player.cpp recipe.cpp recipes_test.cpp
  LINKS footfall::import_character footfall::motion footfall::pose)
target_compile_definitions(controllers_test PRIVATE FOOTFALL_DOCS="${PROJECT_SOURCE_DIR}/docs")
