footfall_guide_fuzzer()
footfall_library(record
  SOURCES
    disk_writer.cpp
    input_table.cpp
    new_file.cpp
    record_file.cpp
    recorder.cpp
    replay.cpp
    stored_command.cpp
  PUBLIC footfall::world
  PRIVATE footfall::recording_messages spdlog::spdlog Threads::Threads ZLIB::ZLIB)
set_source_files_properties(recorder.cpp PROPERTIES COMPILE_DEFINITIONS FOOTFALL_VERSION="${PROJECT_VERSION}")
