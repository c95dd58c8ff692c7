# Both hold play.proto twice, in the shared library and in the server, as a game with its own stubs would.
footfall_test(c_api SOURCES c_api_test.cpp LINKS footfall::c_core footfall::test_characters footfall::test_rooms)
footfall_test(sdk SOURCES sdk_test.cpp LINKS footfall::client footfall::client_grpc footfall::ops footfall::test_rooms)

footfall_python_test(sdk_programs programs_test.py "${PROJECT_BINARY_DIR}" Native)
if(TARGET footfall_csharp AND NOT FOOTFALL_SANITIZE) # Mono cannot load a sanitised library.
  footfall_csharp_program(csharp_tests tests.exe Tests.cs)
  footfall_python_test(sdk_csharp programs_test.py "${PROJECT_BINARY_DIR}" CSharp)
endif()
