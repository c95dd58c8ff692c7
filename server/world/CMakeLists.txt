footfall_library(world
  SOURCES
    byte_budget.cpp
    corrector.cpp
    entity.cpp
    feeds.cpp
    hit_scene.cpp
    input_queue.cpp
    interest.cpp
    interest_grid.cpp
    join_request.cpp
    lobby.cpp
    melee.cpp
    population.cpp
   
    room.cpp
    served_character.cpp
    session.cpp
    snapshot_writer.cpp
  PUBLIC footfall::hits footfall::motion footfall::pose footfall::wire)
