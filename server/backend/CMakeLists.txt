# The Backend service, apart from its transport.
footfall_library(backend
  SOURCES
    backend.cpp
    bundle_store.cpp
    command_batch.cpp
    event_log.cpp
    event_watch.cpp
    read_commands.cpp
    request_ledger.cpp
    room_queries.cpp
    room_requests.cpp
    upload.cpp
  PUBLIC footfall::world
  PRIVATE footfall::backend_messages Boost::headers PkgConfig::xxhash Threads::Threads)
