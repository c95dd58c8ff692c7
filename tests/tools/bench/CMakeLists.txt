footfall_test(character_cost SOURCES character_cost_test.cpp LINKS footfall::bench footfall::test_rooms)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Cli.Bench COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/bench_test.py")
set_tests_properties(Cli.Bench PROPERTIES ENVIRONMENT "FOOTFALL=$<TARGET_FILE:footfall>" TIMEOUT 300)
