foreach(suite Containers Prometheus Systemd)
  footfall_python_test(Deploy.${suite} deploy_test.py ${suite})
endforeach()

# CI installs these. Without one, its test is listed as disabled.
find_program(FOOTFALL_PROMTOOL promtool)
find_program(FOOTFALL_SYSTEMD_ANALYZE systemd-analyze)
if(NOT FOOTFALL_PROMTOOL)
  set_tests_properties(Deploy.Prometheus PROPERTIES DISABLED ON)
endif()
if(NOT FOOTFALL_SYSTEMD_ANALYZE)
  set_tests_properties(Deploy.Systemd PROPERTIES DISABLED ON)
endif()
