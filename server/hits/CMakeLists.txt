footfall_guide_fuzzer()
footfall_library(hits
  SOURCES capsule_path.cpp cylinder_tree.cpp guards.cpp history.cpp hit_rig.cpp played_clips.cpp
    posture_packer.cpp reach.cpp swings.cpp view_clock.cpp world_capsule.cpp
  PUBLIC footfall::motion footfall::pose footfall::wire)
