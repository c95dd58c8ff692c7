footfall_library(import_bake
  SOURCES bake.cpp binding.cpp body.cpp footage.cpp geometry.cpp human_bone.cpp
          joint_name.cpp measure.cpp precision.cpp root_motion.cpp tracks.cpp
  PUBLIC footfall::import_source)
