footfall_test(controllers
  SOURCES player.cpp predicted_vault.cpp real_controllers_test.cpp recipe.cpp recipes_test.cpp
  LINKS footfall::import_character footfall::pose footfall::test_rooms)
target_compile_definitions(controllers_test PRIVATE
  FOOTFALL_CONTROLLERS="${CMAKE_CURRENT_SOURCE_DIR}" FOOTFALL_DOCS="${PROJECT_SOURCE_DIR}/docs")
