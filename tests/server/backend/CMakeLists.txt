foreach(suite Bundles Rooms)
  footfall_python_test(Backend.${suite} rooms_test.py ${suite})
endforeach()
foreach(suite Commands Retries Reading)
  footfall_python_test(Backend.${suite} commands_test.py ${suite})
endforeach()
foreach(suite Events Stopping Ports)
  footfall_python_test(Backend.${suite} events_test.py ${suite})
endforeach()
footfall_python_test(Backend.Manual docs_test.py)
footfall_python_test(Backend.Arena arena_test.py)

footfall_test(backend
  SOURCES hooks_test.cpp memory_test.cpp
  LINKS footfall::backend footfall::backend_messages footfall::host footfall::test_rooms)
