footfall_library(world
  SOURCES
    corrector.cpp
    entity.cpp
    input_queue.cpp
    interest.cpp
    interest_grid.cpp
    join_request.cpp
    lobby.cpp
    population.cpp
    room.cpp
    served_character.cpp
    session.cpp
    snapshot_writer.cpp
  PUBLIC footfall::motion footfall::wire)
