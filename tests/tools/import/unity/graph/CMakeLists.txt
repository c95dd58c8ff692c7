footfall_test(unity_graph
  SOURCES clips_test.cpp corpus_test.cpp graph_test.cpp mending_test.cpp player.cpp unity_fixture.cpp
  LINKS footfall::animator footfall::import_bake footfall::import_humanoid footfall::import_unity)
