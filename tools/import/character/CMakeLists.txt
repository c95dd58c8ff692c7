footfall_library(import_character
  SOURCES load_character.cpp read_character.cpp read_clips.cpp read_conditions.cpp read_controller.cpp
          read_fittings.cpp read_hits.cpp read_humanoid.cpp read_keys.cpp read_lone_file.cpp
          read_layers.cpp read_motion.cpp read_rig.cpp read_states.cpp settle_loops.cpp sources.cpp
  PUBLIC footfall::asset footfall::import_unity_text
  PRIVATE footfall::import_bake footfall::import_formats footfall::import_mannequin footfall::import_rules
          footfall::import_humanoid footfall::import_unity footfall::import_yaml)
