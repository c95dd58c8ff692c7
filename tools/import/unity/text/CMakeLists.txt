footfall_guide_fuzzer(COMPARISONS)
footfall_library(import_unity_text
  SOURCES file.cpp node.cpp parser.cpp project.cpp report.cpp
  PUBLIC footfall::import_source)
