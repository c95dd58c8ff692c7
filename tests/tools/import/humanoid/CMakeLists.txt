footfall_test(humanoid
  SOURCES avatar_test.cpp figure.cpp muscle_test.cpp retarget_test.cpp
  LINKS footfall::import_humanoid footfall::import_mannequin)

footfall_test(humanoid_files
  SOURCES character_file_test.cpp corpus_test.cpp figure.cpp
  LINKS footfall::import_character footfall::import_formats footfall::import_humanoid
        footfall::import_unity)
