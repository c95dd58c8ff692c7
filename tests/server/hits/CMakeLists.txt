footfall_test(hits
  SOURCES history_test.cpp melee_test.cpp query_test.cpp reach_test.cpp shooting_test.cpp
          ../../shared/pose/random_character.cpp
  LINKS footfall::test_characters footfall::test_rooms)
