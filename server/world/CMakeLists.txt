footfall_library(world
  SOURCES
    byte_budget.cpp
    corrector.cpp
    entity.cpp
    feeds.cpp
    input_queue.cpp
    interest.cpp
    interest_grid.cpp
    join_request.cpp
    lobby.cpp
    population.cpp
    rewound_pose.cpp
    room.cpp
    served_character.cpp
    session.cpp
    snapshot_writer.cpp
  PUBLIC footfall::motion footfall::pose footfall::wire)
