footfall_library(import_unity_clips
  SOURCES anim_clip.cpp anim_footage.cpp authored.cpp avatar_mask.cpp bake_source.cpp choose_model.cpp
          clip_finder.cpp clip_library.cpp clip_source.cpp human_description.cpp model_meta.cpp
          models.cpp paths.cpp rig.cpp shot.cpp
  PUBLIC footfall::asset
  PRIVATE footfall::import_bake footfall::import_formats footfall::import_humanoid footfall::import_mannequin
          footfall::import_source footfall::import_unity_text PkgConfig::xxhash)
