footfall_test(access SOURCES access_test.cpp lobby_test.cpp LINKS footfall::access)

foreach(suite Tokens Roles Privacy BackendSecret Rotation Grace)
  footfall_python_test(Access.${suite} tokens_test.py ${suite})
endforeach()
footfall_python_test(Access.Tls tls_test.py)
footfall_python_test(Access.Commands commands_test.py)
