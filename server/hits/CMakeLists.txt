footfall_library(hits
  SOURCES capsule_path.cpp guards.cpp hit_rig.cpp played_clips.cpp reach.cpp swings.cpp view_clock.cpp
    world_capsule.cpp
  PUBLIC footfall::motion footfall::pose footfall::wire)
