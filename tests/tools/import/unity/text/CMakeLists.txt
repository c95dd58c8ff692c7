footfall_test(unity_text SOURCES file_test.cpp project_test.cpp LINKS footfall::import_unity_text)
