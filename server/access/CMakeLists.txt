find_package(OpenSSL REQUIRED)
find_package(cpp-jwt REQUIRED)

footfall_library(access
  SOURCES access.cpp client_log.cpp exposure.cpp join_token.cpp live_secrets.cpp secrets.cpp small_file.cpp
          tls_identity.cpp
  PUBLIC footfall::world
  PRIVATE $<BUILD_INTERFACE:cpp-jwt::cpp-jwt> OpenSSL::SSL spdlog::spdlog Threads::Threads)
