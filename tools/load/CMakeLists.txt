footfall_library(load_test
  SOURCES figures.cpp html_report.cpp json_report.cpp load_test.cpp plot.cpp scenario.cpp text_report.cpp
          threshold.cpp
  PUBLIC footfall::load
  PRIVATE footfall::import_yaml nlohmann_json::nlohmann_json)
