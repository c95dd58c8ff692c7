find_package(OpenSSL REQUIRED)

footfall_library(web
  SOURCES
    connection.cpp
    origin_policy.cpp
    page_folder.cpp
    routes.cpp
    socket_listener.cpp
    socket_peer.cpp
    web_listener.cpp
  PUBLIC footfall::access footfall::world
  PRIVATE absl::any_invocable absl::strings Boost::headers OpenSSL::SSL PkgConfig::xxhash spdlog::spdlog Threads::Threads)
# Beast and Asio are slow to optimise further, and system calls are most of what is left.
set_source_files_properties(connection.cpp socket_listener.cpp PROPERTIES COMPILE_OPTIONS -O1)
