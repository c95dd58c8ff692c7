# One folder is one target. Headers are included by their path from the repository root.

function(footfall_configure target)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE ${FOOTFALL_WARNINGS})
  # Most of a file's time goes to its headers, so a target's files are compiled as one.
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(FOOTFALL_UNITY_BUILD AND count GREATER 1)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# footfall_library(name SOURCES ... [PUBLIC targets...] [PRIVATE targets...]) makes footfall::name.
function(footfall_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(footfall_${name} STATIC ${arg_SOURCES})
  add_library(footfall::${name} ALIAS footfall_${name})
  target_link_libraries(footfall_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  footfall_configure(footfall_${name})
endfunction()

# footfall_test(name SOURCES ... LINKS targets...) makes the program name_test and registers its cases.
function(footfall_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LINKS} footfall::test_support GTest::gmock_main)
  footfall_configure(${name}_test)
  # Test bodies build three times as fast unoptimised; the code under test keeps its own flags.
  target_compile_options(${name}_test PRIVATE -O0)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

# footfall_benchmark(name SOURCES ... LINKS targets...) makes the program bench/name_bench.
function(footfall_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name}_bench ${arg_SOURCES})
  target_link_libraries(${name}_bench PRIVATE ${arg_LINKS} footfall::test_support benchmark::benchmark)
  set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  footfall_configure(${name}_bench)
  add_dependencies(benchmarks ${name}_bench)
endfunction()
