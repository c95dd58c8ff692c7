footfall_test(world
  SOURCES input_test.cpp relief_test.cpp room_test.cpp session_test.cpp
  LINKS footfall::test_allocations footfall::test_rooms)

footfall_test(game
  SOURCES commands_test.cpp hooks_test.cpp journal_test.cpp players_test.cpp
  LINKS footfall::import_level footfall::test_allocations footfall::test_rooms)
