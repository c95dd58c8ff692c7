footfall_library(load
  SOURCES bot_stream.cpp character_census.cpp distribution.cpp stuck_watch.cpp swarm.cpp tally.cpp
  PUBLIC footfall::bot_minds footfall::client_grpc)
