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
# Beast and Asio are slow to optimise, and a message's cost is mostly its system call.
set_source_files_properties(connection.cpp socket_listener.cpp PROPERTIES COMPILE_OPTIONS -O0)
