include(python_test.cmake)

foreach(suite Bundles Rooms Commands Retries Reading Events Stopping Ports)
  footfall_python_test(Backend.${suite} backend_test.py ${suite})
endforeach()
footfall_python_test(Backend.Manual docs_test.py)
footfall_python_test(Backend.Arena arena_test.py)

footfall_test(backend
  SOURCES hooks_test.cpp memory_test.cpp
  LINKS footfall::backend footfall::backend_messages footfall::ops footfall::test_rooms)
