# The builds that the presets `address` and `thread` make. docs/testing.md says what runs in each.

if(FOOTFALL_SANITIZE STREQUAL "address")
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "FOOTFALL_SANITIZE=address needs Clang, for libFuzzer")
  endif()
  # The checks of virtual calls need every library to be instrumented.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=function,vptr -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -gline-tables-only -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
elseif(FOOTFALL_SANITIZE STREQUAL "thread")
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    message(FATAL_ERROR "FOOTFALL_SANITIZE=thread needs GCC, which can hide it from Protobuf's headers")
  endif()
  # Protobuf's messages have another layout where they see the macro, and its library was built without.
  # Asio's fences only order what its mutexes order already.
  add_compile_options(-fsanitize=thread -U__SANITIZE_THREAD__ -Wno-tsan -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=thread)
elseif(FOOTFALL_SANITIZE)
  message(FATAL_ERROR "FOOTFALL_SANITIZE is '${FOOTFALL_SANITIZE}'; it may be address, thread or empty")
endif()

# footfall_guide_fuzzer([COMPARISONS]) lets libFuzzer see which code of this folder and those below it has run.
# With COMPARISONS it also sees the values that a parser wants, which makes the code several times as slow.
function(footfall_guide_fuzzer)
  if(FOOTFALL_SANITIZE STREQUAL "address")
    add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
    if(ARGN STREQUAL "COMPARISONS")
      add_compile_options(-fsanitize-coverage=trace-cmp)
    endif()
  endif()
endfunction()
