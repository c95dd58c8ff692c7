#!/usr/bin/env bash
# Runs the tests that pin hashes under GCC and Clang, in debug and release. The usual tests cover GCC's release.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

for variant in g++:Debug clang++-14:Debug clang++-14:Release; do
  compiler=${variant%:*} type=${variant#*:}
  folder=build-$compiler-${type,,}
  echo "-- $compiler, $type"
  cmake -S . -B "$folder" -G Ninja "-DCMAKE_CXX_COMPILER=$compiler" "-DCMAKE_BUILD_TYPE=$type" \
    -DCMAKE_CXX_FLAGS_DEBUG=-D_GLIBCXX_ASSERTIONS -DFOOTFALL_WERROR=ON -DFOOTFALL_PAGE=OFF >/dev/null
  cmake --build "$folder" --parallel "$(nproc)" --target animator_replay_test determinism_test
  "$folder/tests/shared/animator/animator_replay_test" --gtest_brief=1 --gtest_filter='Determinism.*'
  "$folder/tests/determinism/determinism_test" --gtest_brief=1
done
