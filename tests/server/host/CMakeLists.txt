# scripts/check_sanitizers.sh runs this under ThreadSanitizer.
footfall_test(host
  SOURCES churn_test.cpp overload_test.cpp running_room_test.cpp workers_test.cpp
  LINKS footfall::host footfall::test_rooms)
