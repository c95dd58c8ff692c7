footfall_test(load_tool SOURCES load_test.cpp LINKS footfall::load_test footfall::test_rooms)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Cli.Bots COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/bots_test.py")
set_tests_properties(Cli.Bots PROPERTIES
  ENVIRONMENT "FOOTFALL=$<TARGET_FILE:footfall>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/tools/cli"
  TIMEOUT 300)
