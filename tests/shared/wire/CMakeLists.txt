footfall_test(wire
  SOURCES codec_test.cpp hit_message_test.cpp interpolate_test.cpp joints_test.cpp
  LINKS footfall::pose footfall::test_characters footfall::wire)
