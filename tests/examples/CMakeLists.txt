# The example games, run as their users would.

if(FOOTFALL_EXAMPLES)
  footfall_python_test(embedded_arena embedded_arena_test.py $<TARGET_FILE:arena_bout> $<TARGET_FILE:arena_serve>)
endif()
