footfall_guide_fuzzer()
footfall_library(world
  SOURCES
    admission.cpp
    batch.cpp
    byte_budget.cpp
    corrector.cpp
    entity.cpp
    entity_commands.cpp
    event_list.cpp
    feed_need.cpp
    feeds.cpp
    hash_sums.cpp
    hit_index.cpp hit_scene.cpp
    input_queue.cpp
    interest.cpp
    interest_grid.cpp
    join_request.cpp
    limb_paths.cpp lobby.cpp
    melee.cpp
    point_tree.cpp
    population.cpp
    reading.cpp
    room.cpp
    roster.cpp
    served_character.cpp
    session.cpp
    simulation.cpp
    snapshot_writer.cpp
  PUBLIC footfall::hits footfall::motion footfall::pose footfall::wire
  PRIVATE PkgConfig::xxhash)
set_source_files_properties(hash_sums.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It inlines xxHash.
