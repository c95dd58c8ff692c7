footfall_library(import_inspect
  SOURCES crawling.cpp describe.cpp dot.cpp inspection.cpp json.cpp text.cpp
  PUBLIC footfall::import_bake footfall::import_character
  PRIVATE nlohmann_json::nlohmann_json)
