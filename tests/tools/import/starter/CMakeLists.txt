footfall_test(starter SOURCES starter_test.cpp LINKS footfall::import_starter footfall::motion)
