# The browser page, built into web/ beside the program. `npm run check` checks its types; this only bundles.

if(NOT FOOTFALL_PAGE)
  return()
endif()

find_program(FOOTFALL_NODE NAMES node nodejs)
find_program(FOOTFALL_NPM npm)
if(NOT FOOTFALL_NODE OR NOT FOOTFALL_NPM)
  message(FATAL_ERROR "The browser page needs Node 18 or later, and npm. -DFOOTFALL_PAGE=OFF builds without it.")
endif()

set(page "${PROJECT_BINARY_DIR}/web")
set(source "${CMAKE_CURRENT_SOURCE_DIR}")
set(stamp "${CMAKE_CURRENT_BINARY_DIR}/stamp")
set(protos "${PROJECT_SOURCE_DIR}/proto/footfall/v1")

add_custom_command(
  OUTPUT "${stamp}.generated"
  COMMAND "${CMAKE_COMMAND}" "-DNPM=${FOOTFALL_NPM}" -P scripts/install.cmake
  COMMAND "${CMAKE_COMMAND}" -E env "PROTOC=$<TARGET_FILE:protobuf::protoc>" "${FOOTFALL_NODE}" scripts/generate.js
  COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}.generated"
  DEPENDS package-lock.json scripts/generate.js "${protos}/play.proto" "${protos}/bundle.proto" "${protos}/level.proto"
  WORKING_DIRECTORY "${source}"
  COMMENT "Installing npm packages, and compiling messages to TypeScript"
  VERBATIM)
add_custom_target(footfall_typescript DEPENDS "${stamp}.generated")

add_custom_command(
  OUTPUT "${page}/main.js"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${page}"
  COMMAND "${FOOTFALL_NODE}" scripts/build-page.js "${page}" "${stamp}.d"
  DEPENDS "${stamp}.generated" scripts/build-page.js
  DEPFILE "${stamp}.d"
  WORKING_DIRECTORY "${source}"
  COMMENT "Bundling the page"
  VERBATIM)
add_custom_target(footfall_page ALL DEPENDS "${page}/main.js")
add_dependencies(footfall_page footfall_typescript)

cmake_language(DEFER DIRECTORY "${PROJECT_SOURCE_DIR}" CALL add_dependencies footfall footfall_page)
footfall_install_data(web "${page}/" BUILT_BY footfall_page)
