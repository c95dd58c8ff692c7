# The targets that a game links to run rooms in its own process. Each gathers several of our libraries.

function(footfall_gather name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS;HEADERS")
  add_library(footfall_${name} INTERFACE)
  add_library(footfall::${name} ALIAS footfall_${name})
  target_link_libraries(footfall_${name} INTERFACE ${arg_LINKS})
  # The linker may keep the game's copy of one of our inline functions, so that must give the same bits.
  target_compile_options(footfall_${name} INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
  footfall_export(${name} HEADERS ${arg_HEADERS})
endfunction()

footfall_gather(room
  LINKS footfall::record footfall::world
  HEADERS server/record/recorder.h server/record/replay.h server/world/lobby.h server/world/room.h
          shared/asset/error.h shared/math/elementary.h)

footfall_gather(server
  LINKS footfall::ops footfall::room
  HEADERS server/ops/server.h)

footfall_gather(importer
  LINKS footfall::import_character footfall::import_level
  HEADERS tools/import/character/load_character.h tools/import/level/load_level.h)
