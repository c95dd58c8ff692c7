# The .deb, which `cpack` makes from the install rules.

set(FOOTFALL_MAINTAINER "Footfall" CACHE STRING "The package's Maintainer field, as: Name <address>")

set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/package_permissions.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DESCRIPTION "\
It runs characters' state machines, root motion and hit tests, and streams them
to clients. This package has the program, its browser page, the C and C++
libraries with their headers, and the .proto files.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${FOOTFALL_MAINTAINER}")
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # With it comes the call to ldconfig.
# To link the static C++ libraries. The program and the C library run without them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "\
libbullet-dev, libfmt-dev, libglm-dev, libgrpc++-dev, libhwy-dev, libprotobuf-dev, libspdlog-dev, libssl-dev, \
libtinygltf-dev, libxxhash-dev, libyaml-cpp-dev, pkg-config, prometheus-cpp-dev, protobuf-compiler-grpc, zlib1g-dev")

include(CPack)
