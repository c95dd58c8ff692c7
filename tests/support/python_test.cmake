# Tests that use the program from Python, on generated stubs.

function(footfall_has_grpc result python)
  execute_process(COMMAND "${python}" -c "import grpc, google.protobuf" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# The first Python on the path may not be the one that Debian's python3-grpcio serves.
find_program(FOOTFALL_GRPC_PYTHON python3 HINTS /usr/bin VALIDATOR footfall_has_grpc REQUIRED)
find_program(FOOTFALL_GRPC_PYTHON_PLUGIN grpc_python_plugin REQUIRED)

block()
  set(root "${PROJECT_SOURCE_DIR}/proto")
  set(stubs "${PROJECT_BINARY_DIR}/generated/python")
  set(protos backend commands level play)
  list(TRANSFORM protos REPLACE ".+" "${root}/footfall/v1/\\0.proto")
  add_custom_command(
    OUTPUT "${stubs}/footfall/v1/backend_pb2.py"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${stubs}"
    COMMAND protobuf::protoc -I "${root}" "--python_out=${stubs}" "--pyi_out=${stubs}" "--grpc_out=${stubs}"
            "--plugin=protoc-gen-grpc=${FOOTFALL_GRPC_PYTHON_PLUGIN}" ${protos}
    DEPENDS ${protos}
    VERBATIM)
  add_custom_target(python_stubs ALL DEPENDS "${stubs}/footfall/v1/backend_pb2.py")
endblock()

# footfall_python_test(name file.py [arguments...]). The file may import the stubs, and this folder's modules.
function(footfall_python_test name file)
  add_test(NAME ${name} COMMAND "${FOOTFALL_GRPC_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${file}" ${ARGN})
  set(path "${PROJECT_BINARY_DIR}/generated/python:${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "FOOTFALL=$<TARGET_FILE:footfall>;PYTHONPATH=${path}"
    TIMEOUT 300)
endfunction()
