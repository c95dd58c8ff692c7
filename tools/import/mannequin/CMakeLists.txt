# The example that users copy is also the built-in character, so the two cannot drift apart.
set(example "${PROJECT_SOURCE_DIR}/examples/mannequin.yaml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${example}")
file(READ "${example}" character_file)
configure_file(character_file.cpp.in character_file.cpp @ONLY)

footfall_library(import_mannequin
  SOURCES body.cpp crouch.cpp gait.cpp keys.cpp mannequin.cpp moves.cpp rig.cpp weapon.cpp
          "${CMAKE_CURRENT_BINARY_DIR}/character_file.cpp"
  PUBLIC footfall::import_source)
