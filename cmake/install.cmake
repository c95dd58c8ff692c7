# How a folder says what of it is installed. package.cmake makes the CMake package out of that.

include(GNUInstallDirs)

# Builds all that is installed, and no test.
add_custom_target(footfall_installed)

# footfall_export(name [INCLUDE folder] [HEADERS files...]) makes footfall::name a target of the CMake package,
# installed with the libraries that it links. What is in the INCLUDE folder goes to include/ as it is.
# HEADERS, and all that they include, go by their paths from the root to include/footfall/.
function(footfall_export name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDE" "HEADERS")
  if(NOT FOOTFALL_INSTALL)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY FOOTFALL_EXPORTS ${name})
  set(include_folder "${CMAKE_INSTALL_INCLUDEDIR}/footfall")
  if(arg_INCLUDE)
    set(include_folder "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY "${arg_INCLUDE}/" TYPE INCLUDE)
  endif()
  set_property(TARGET footfall_${name} PROPERTY FOOTFALL_INSTALLED_INCLUDES "${include_folder}")
  foreach(header IN LISTS arg_HEADERS)
    cmake_path(ABSOLUTE_PATH header NORMALIZE)
    cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_property(GLOBAL APPEND PROPERTY FOOTFALL_HEADERS "${header}")
  endforeach()
endfunction()

# footfall_install_data(folder paths... [BUILT_BY target]) installs files in share/footfall/<folder>.
# A path that ends in a slash stands for all that is in that folder.
function(footfall_install_data folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BUILT_BY" "")
  if(NOT FOOTFALL_INSTALL)
    return()
  endif()
  foreach(path IN LISTS arg_UNPARSED_ARGUMENTS)
    set(kind FILES)
    if(path MATCHES "/$")
      set(kind DIRECTORY)
    endif()
    install(${kind} "${path}" DESTINATION "${CMAKE_INSTALL_DATADIR}/footfall/${folder}")
  endforeach()
  if(arg_BUILT_BY)
    add_dependencies(footfall_installed ${arg_BUILT_BY})
  endif()
endfunction()

# footfall_pkg_config(module target description) installs <module>.pc for a shared library.
function(footfall_pkg_config module target description)
  if(NOT FOOTFALL_INSTALL)
    return()
  endif()
  # Relative to the file itself, so that an installation may be moved.
  file(RELATIVE_PATH includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/${module}.pc" CONTENT "\
libdir=\${pcfiledir}/..
includedir=\${libdir}/${includedir}

Name: ${module}
Description: ${description}
Version: ${PROJECT_VERSION}
Cflags: -I\${includedir}
Libs: -L\${libdir} -l$<TARGET_FILE_BASE_NAME:${target}>
")
  install(FILES "${PROJECT_BINARY_DIR}/${module}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
