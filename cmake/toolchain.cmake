# How every Footfall source is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# -O3 takes longer to build and runs the tick no faster.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_program(FOOTFALL_CCACHE ccache)
if(FOOTFALL_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${FOOTFALL_CCACHE}")
endif()

# Fusing a multiply and an add changes the last bit, and both ends must compute the same bits.
# Neither of the other two changes a result: they let the compiler inline square roots and our own calls.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)
# GCC 12's vectoriser drops the rounding when a pair of doubles goes to float and back. Our SIMD is explicit.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)

# So that no program names the folder that it was built in.
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")

set(FOOTFALL_WARNINGS -Wall -Wextra -Wconversion -Wsign-conversion -Wshadow)
# Definition structs have working defaults, and designated initialisers name only what differs.
list(APPEND FOOTFALL_WARNINGS -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns wrongly about "literal" + std::string (its bug 105329).
  list(APPEND FOOTFALL_WARNINGS -Wno-restrict)
endif()
if(FOOTFALL_UNITY_BUILD)
  # GCC takes each file of a unity build for a header, which may not hold a type that has no linkage.
  list(APPEND FOOTFALL_WARNINGS $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endif()
if(FOOTFALL_WERROR)
  list(APPEND FOOTFALL_WARNINGS -Werror)
endif()
