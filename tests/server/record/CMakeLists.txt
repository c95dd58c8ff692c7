footfall_test(record_file SOURCES file_test.cpp LINKS footfall::record footfall::test_rooms ZLIB::ZLIB)
target_link_options(record_file_test PRIVATE LINKER:--wrap=write) # For a disk that fills or hangs.

footfall_test(replay
  SOURCES replay_test.cpp
  LINKS footfall::import_level footfall::ops footfall::record footfall::test_allocations footfall::test_rooms)
target_compile_definitions(replay_test PRIVATE FOOTFALL_MANNEQUIN="${PROJECT_SOURCE_DIR}/examples/mannequin.yaml")

footfall_python_test(Recording.Program recording_test.py)
