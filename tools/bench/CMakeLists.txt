footfall_library(bench
  SOURCES character_cost.cpp snapshot_meter.cpp
  PUBLIC footfall::bot_room
  PRIVATE footfall::client_core)

# Apart, so that the tick's benchmarks build no client.
footfall_library(bot_room SOURCES bot_room.cpp PUBLIC footfall::bot_minds footfall::gauges footfall::world)
footfall_library(gauges SOURCES gauges.cpp)
