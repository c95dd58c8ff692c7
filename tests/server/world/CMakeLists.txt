footfall_test(world SOURCES input_test.cpp room_test.cpp session_test.cpp LINKS footfall::test_allocations footfall::test_rooms)
