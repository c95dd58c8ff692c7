# A user's project, for scripts/check_package.sh, which copies it out of the checkout with the examples.
cmake_minimum_required(VERSION 3.25)
project(game CXX)

if(FOOTFALL_URL)
  include(FetchContent)
  # Laid out and compiled as a checkout is, so that ccache knows the files.
  set(source "${PROJECT_SOURCE_DIR}/../fetched")
  cmake_path(NORMAL_PATH source)
  set(CMAKE_CXX_COMPILER_LAUNCHER env -C "${source}/build" "CCACHE_BASEDIR=${source}" ccache)
  FetchContent_Declare(footfall GIT_REPOSITORY "${FOOTFALL_URL}" GIT_TAG "${FOOTFALL_COMMIT}"
                       SOURCE_DIR "${source}" BINARY_DIR "${source}/build" PATCH_COMMAND mkdir -p build)
  FetchContent_MakeAvailable(footfall)
  unset(CMAKE_CXX_COMPILER_LAUNCHER)
else()
  find_package(footfall 0.1 REQUIRED COMPONENTS ${FOOTFALL_COMPONENTS})
endif()

add_executable(walk examples/walk.cpp)
target_link_libraries(walk PRIVATE footfall::client)

if(NOT FOOTFALL_COMPONENTS STREQUAL "client")
  add_library(arena_rules EXCLUDE_FROM_ALL examples/arena/rules.cpp)
  target_link_libraries(arena_rules PUBLIC footfall::room PRIVATE footfall::importer)
  add_executable(arena_bout EXCLUDE_FROM_ALL examples/arena/bout.cpp)
  target_link_libraries(arena_bout PRIVATE arena_rules)
  add_executable(arena_serve EXCLUDE_FROM_ALL examples/arena/serve.cpp)
  target_link_libraries(arena_serve PRIVATE arena_rules footfall::server)

  add_executable(record_room EXCLUDE_FROM_ALL record_room.cpp)
  target_link_libraries(record_room PRIVATE footfall::importer footfall::room)
endif()
