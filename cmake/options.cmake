# Which parts are configured. docs/install.md has the table.

include(CMakeDependentOption)

option(FOOTFALL_GRPC "Build what needs gRPC. Without it there is only the C library, on the host's transport" ON)
cmake_dependent_option(FOOTFALL_SERVER "Build the server, the importer and the program" ON FOOTFALL_GRPC OFF)
cmake_dependent_option(FOOTFALL_PAGE "Build the browser page" ${PROJECT_IS_TOP_LEVEL} FOOTFALL_SERVER OFF)
cmake_dependent_option(FOOTFALL_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL} FOOTFALL_SERVER OFF)
cmake_dependent_option(FOOTFALL_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL} FOOTFALL_SERVER OFF)
option(FOOTFALL_INSTALL "Make the install rules and the package" ${PROJECT_IS_TOP_LEVEL})
option(FOOTFALL_UNITY_BUILD "Compile each target as one file, which is quicker unless you are editing it" ON)
option(FOOTFALL_WERROR "Treat compiler warnings as errors" OFF)
set(FOOTFALL_SANITIZE "" CACHE STRING "address, which has undefined behaviour and the fuzzers too; or thread")

if(FOOTFALL_TESTS)
  set(FOOTFALL_EXAMPLES ON) # The tests run them.
endif()

# Inside another project, build only what that project links or asks for.
if(NOT (PROJECT_IS_TOP_LEVEL OR FOOTFALL_PAGE OR FOOTFALL_EXAMPLES OR FOOTFALL_INSTALL))
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()
