footfall_test(wire_vectors SOURCES vector_script.cpp wire_vectors_test.cpp LINKS footfall::client_core absl::strings)
target_compile_definitions(wire_vectors_test PRIVATE
  FOOTFALL_WIRE_VECTORS="${PROJECT_SOURCE_DIR}/tests/versions/1/wire_vectors.txt")

if(NOT FOOTFALL_PAGE)
  return()
endif()

set(web "${PROJECT_SOURCE_DIR}/client/web")

# Playwright needs Node 20, which is newer than Debian 12's. Without it the browser tests are listed as disabled.
option(FOOTFALL_REQUIRE_BROWSER "Fail to configure if the browser tests cannot run" OFF)
execute_process(COMMAND "${FOOTFALL_NODE}" -p process.versions.node OUTPUT_VARIABLE node_version
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_program(FOOTFALL_CHROMIUM NAMES $ENV{CHROMIUM} chromium chromium-browser google-chrome)
set(no_browser OFF)
if(node_version VERSION_LESS 20 OR NOT FOOTFALL_CHROMIUM)
  if(FOOTFALL_REQUIRE_BROWSER)
    message(FATAL_ERROR "The browser tests need Chromium, and Node 20 or later. This Node is ${node_version}.")
  endif()
  set(no_browser ON)
endif()

# Each <name>.test.ts is the test TypeScript.<name>, or Browser.<name> if it launches Chromium.
file(GLOB files CONFIGURE_DEPENDS "${web}/client/test/*.test.ts" "${web}/viewer/test/*.test.ts")
foreach(file IN LISTS files)
  cmake_path(GET file STEM stem)
  file(STRINGS "${file}" launches REGEX "support/(chromium|scene|visitor)")
  if(launches)
    set(name Browser.${stem})
    set(properties TIMEOUT 600 PROCESSORS 2 DISABLED ${no_browser} ENVIRONMENT "CHROMIUM=${FOOTFALL_CHROMIUM}")
  else()
    set(name TypeScript.${stem})
    set(properties TIMEOUT 300)
  endif()
  add_test(NAME ${name} WORKING_DIRECTORY "${web}"
           COMMAND "${CMAKE_COMMAND}" -E env "FOOTFALL=$<TARGET_FILE:footfall>" "${FOOTFALL_NODE}" scripts/run.js "${file}")
  set_tests_properties(${name} PROPERTIES ${properties})
endforeach()
