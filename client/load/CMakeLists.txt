footfall_library(load
  SOURCES bot_stream.cpp load_report.cpp swarm.cpp
  PUBLIC footfall::bot_minds footfall::client_grpc
  PRIVATE nlohmann_json::nlohmann_json)
