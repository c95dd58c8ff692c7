footfall_library(net
  SOURCES
    backend_call.cpp
    bundle_call.cpp
    connection_ledger.cpp
    grpc_listener.cpp
    health_service.cpp
    play_call.cpp
    stream_call.cpp
    tcp_acceptor.cpp
  PUBLIC footfall::access footfall::world
  PRIVATE footfall::backend footfall::health_messages gRPC::grpc++ gRPC::grpc++_reflection spdlog::spdlog)
