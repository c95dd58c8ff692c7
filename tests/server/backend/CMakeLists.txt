include(python_test.cmake)
