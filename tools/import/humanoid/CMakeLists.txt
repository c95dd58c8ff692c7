footfall_library(import_humanoid
  SOURCES avatar.cpp default_avatar.cpp feet.cpp hitboxes.cpp human_footage.cpp links.cpp mirror.cpp muscle_clip.cpp
          muscles.cpp retarget.cpp retargeter.cpp stance.cpp t_pose.cpp turns.cpp
  PUBLIC footfall::import_bake)
