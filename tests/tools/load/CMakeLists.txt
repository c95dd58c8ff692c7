footfall_test(load_tool SOURCES load_test.cpp LINKS footfall::load_test footfall::test_rooms)
footfall_python_test(Cli.Bots bots_test.py)
