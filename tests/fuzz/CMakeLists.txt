footfall_library(fuzz_targets
  SOURCES
    bundle_fuzz.cpp
    character_fuzz.cpp
    client_message_fuzz.cpp
    exercise.cpp
    recording_fuzz.cpp
    snapshot_fuzz.cpp
    source_fuzz.cpp
    target.cpp
    unity_fuzz.cpp
  PRIVATE footfall::import_bvh footfall::import_character footfall::import_fbx footfall::record
          footfall::recording_messages footfall::test_characters footfall::test_fbx footfall::test_rooms
          footfall::test_support PkgConfig::xxhash)
target_compile_definitions(footfall_fuzz_targets PRIVATE FOOTFALL_VERSIONS="${PROJECT_SOURCE_DIR}/tests/versions")
target_compile_options(footfall_fuzz_targets PRIVATE -O0)

footfall_test(fuzz_seeds SOURCES seeds_test.cpp LINKS footfall::fuzz_targets)
footfall_test(bundle_sweep SOURCES bundle_sweep_test.cpp LINKS footfall::bundle_messages footfall::fuzz_targets)

if(FOOTFALL_SANITIZE STREQUAL "address")
  add_executable(fuzz main.cpp)
  target_link_libraries(fuzz PRIVATE footfall::fuzz_targets protobuf::libprotobuf)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  footfall_configure(fuzz)
endif()
