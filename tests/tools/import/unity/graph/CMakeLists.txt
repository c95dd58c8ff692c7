footfall_library(test_unity
  SOURCES unity_fixture.cpp
  PUBLIC footfall::import_unity footfall::test_support GTest::gmock)
target_compile_options(footfall_test_unity PRIVATE -O0)

footfall_test(unity_graph
  SOURCES clips_test.cpp corpus_test.cpp graph_test.cpp mending_test.cpp player.cpp
  LINKS footfall::animator footfall::import_bake footfall::import_humanoid footfall::test_unity)
