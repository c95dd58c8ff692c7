# Rooms on threads and timers. It opens no socket, so that ThreadSanitizer sees all of it.
footfall_library(host
  SOURCES
    borrowed_workers.cpp
    front_door.cpp
    load_governor.cpp
    metrics.cpp
    room_registry.cpp
    running_room.cpp
    ticker.cpp
  PUBLIC footfall::access footfall::backend footfall::record footfall::world
  PRIVATE Boost::headers PkgConfig::prometheus spdlog::spdlog Threads::Threads)
