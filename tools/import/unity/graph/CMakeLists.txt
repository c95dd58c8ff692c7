footfall_library(import_unity
  SOURCES assets.cpp behaviours.cpp clip_binder.cpp import_unity.cpp motions.cpp overrides.cpp parameters.cpp
          read_controller.cpp state_machine.cpp transitions.cpp
  PUBLIC footfall::import_unity_text
  PRIVATE footfall::import_formats footfall::import_unity_clips)
