# Installs what footfall_export() has named, as a CMake package, with the program and the .proto files.

include(CMakePackageConfigHelpers)

# The packages that only our own sources need: they are headers alone.
set(compiled_in "(Boost|cpp-jwt|nlohmann_json)::")

# Of a target's link interface: our libraries, by their real names, and other projects' targets.
function(footfall_links target ours_out others_out)
  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  list(TRANSFORM links REPLACE "^footfall::" "footfall_")
  set(others ${links})
  list(FILTER links INCLUDE REGEX "^footfall_")
  list(FILTER others EXCLUDE REGEX "^footfall_|${compiled_in}")
  set(${ours_out} ${links} PARENT_SCOPE)
  set(${others_out} ${others} PARENT_SCOPE)
endfunction()

# All of our libraries that a program which links `target` needs, and the packages that those need.
function(footfall_needs target libraries_out packages_out)
  set(waiting ${target})
  set(libraries "")
  set(packages "")
  while(waiting)
    list(POP_FRONT waiting library)
    if(NOT library IN_LIST libraries)
      list(APPEND libraries ${library})
      footfall_links(${library} ours others)
      list(APPEND waiting ${ours})
      list(APPEND packages ${others})
    endif()
  endwhile()
  list(FILTER packages INCLUDE REGEX "::|^yaml-cpp$")
  list(TRANSFORM packages REPLACE "^PkgConfig::" "")
  list(TRANSFORM packages REPLACE "::.*" "")
  list(TRANSFORM packages REPLACE "^protobuf$" "Protobuf")
  list(REMOVE_DUPLICATES packages)
  list(SORT packages) # Capitals come first, and so Protobuf before gRPC, as it must.
  set(${libraries_out} ${libraries} PARENT_SCOPE)
  set(${packages_out} ${packages} PARENT_SCOPE)
endfunction()

# Keeps the source tree, and what only our own sources need, out of the installed target.
function(footfall_install_library target export_name)
  foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
    get_property(folders TARGET ${target} PROPERTY ${property})
    list(TRANSFORM folders REPLACE "^([^$].*)" "$<BUILD_INTERFACE:\\1>")
    set_property(TARGET ${target} PROPERTY ${property} ${folders})
  endforeach()

  get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM links REPLACE "^(.*${compiled_in}.*)$" "$<BUILD_INTERFACE:\\1>")
  # A game may have a PkgConfig::bullet of its own, in single precision.
  list(TRANSFORM links REPLACE "^(.*PkgConfig::)(.*)$"
       "$<BUILD_INTERFACE:\\1\\2>;$<INSTALL_INTERFACE:\\1footfall_\\2>")
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${links})

  set_property(TARGET ${target} PROPERTY EXPORT_NAME ${export_name})
  get_property(includes TARGET ${target} PROPERTY FOOTFALL_INSTALLED_INCLUDES)
  install(TARGETS ${target} EXPORT footfall
          ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/footfall"
          INCLUDES DESTINATION ${includes})
  add_dependencies(footfall_installed ${target})
endfunction()

get_property(components GLOBAL PROPERTY FOOTFALL_EXPORTS)
set(installed "")
set(component_needs "")
foreach(component IN LISTS components)
  footfall_needs(footfall_${component} libraries packages)
  list(APPEND installed ${libraries})
  list(JOIN packages " " packages)
  string(APPEND component_needs "set(_footfall_${component}_needs ${packages})\n")
endforeach()
list(REMOVE_DUPLICATES installed)
foreach(library IN LISTS installed)
  string(REGEX REPLACE "^footfall_" "" name ${library})
  if(NOT name IN_LIST components)
    set(name internal_${name})
  endif()
  footfall_install_library(${library} ${name})
endforeach()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/footfall")
install(EXPORT footfall NAMESPACE footfall:: FILE footfall-targets.cmake DESTINATION "${package_folder}")
configure_file(cmake/footfall-config.cmake.in package/footfall-config.cmake @ONLY)
write_basic_package_version_file(package/footfall-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/footfall-config.cmake"
              "${PROJECT_BINARY_DIR}/package/footfall-config-version.cmake"
        DESTINATION "${package_folder}")

get_property(headers GLOBAL PROPERTY FOOTFALL_HEADERS)
configure_file(cmake/install_headers.cmake.in package/install_headers.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/package/install_headers.cmake")

footfall_install_data(proto/footfall proto/footfall/)

if(FOOTFALL_SERVER)
  install(TARGETS footfall)
  add_dependencies(footfall_installed footfall)
  footfall_install_data(examples examples/mannequin.yaml)
  footfall_install_data(deploy deploy/)
  install(FILES README.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/debian.cmake)
  endif()
endif()
