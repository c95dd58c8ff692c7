# Third-party libraries. scripts/packages.sh names the Debian package of each.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(Protobuf REQUIRED) # Module mode: Debian ships no config file. It must come before gRPC.
find_package(ZLIB REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

if(FOOTFALL_GRPC)
  find_package(gRPC CONFIG REQUIRED)
endif()

if(FOOTFALL_SERVER)
  find_package(absl REQUIRED)
  find_package(Boost 1.81 REQUIRED)
  find_package(CLI11 REQUIRED)
  find_path(FOOTFALL_GRPC_PROTO grpc/health/v1/health.proto REQUIRED
            PATHS ${CMAKE_SYSTEM_PREFIX_PATH} PATH_SUFFIXES share/grpc-proto
            DOC "The folder of gRPC's standard .proto files")
  find_package(nlohmann_json REQUIRED)
  find_package(spdlog REQUIRED)
  find_package(yaml-cpp REQUIRED)
  pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
  pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
endif()

if(FOOTFALL_TESTS)
  find_package(GTest REQUIRED)
  find_package(benchmark REQUIRED)
endif()
