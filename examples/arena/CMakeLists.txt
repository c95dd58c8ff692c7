# A small game with health, hit reactions and death. It links only what an installed Footfall offers.

add_library(arena_rules STATIC rules.cpp)
target_link_libraries(arena_rules PUBLIC footfall::room PRIVATE footfall::importer)

add_executable(arena_bout bout.cpp)
target_link_libraries(arena_bout PRIVATE arena_rules)

add_executable(arena_serve serve.cpp)
target_link_libraries(arena_serve PRIVATE arena_rules footfall::server)

foreach(target IN ITEMS arena_rules arena_bout arena_serve)
  footfall_configure(${target})
endforeach()
