footfall_test(character_cost SOURCES character_cost_test.cpp LINKS footfall::bench footfall::test_rooms)
footfall_python_test(Cli.Bench bench_test.py)
