footfall_test(unity_clips
  SOURCES anim_test.cpp clip_fixture.cpp humanoid_test.cpp model_test.cpp oracles_test.cpp
  LINKS footfall::import_formats footfall::import_humanoid footfall::import_unity_clips
        footfall::import_unity_text footfall::test_fbx)
