#!/usr/bin/env bash
# Runs the tests that pin hashes in Clang's release build. The usual tests cover GCC's, and
# check_sanitizers.sh a debug build with each.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cmake -S . -B build-clang -G Ninja -DCMAKE_CXX_COMPILER=clang++-14 -DCMAKE_BUILD_TYPE=Release \
  -DFOOTFALL_WERROR=ON -DFOOTFALL_PAGE=OFF >/dev/null
cmake --build build-clang --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
  --target animator_replay_test determinism_test
build-clang/tests/shared/animator/animator_replay_test --gtest_brief=1 --gtest_filter='Determinism.*'
build-clang/tests/determinism/determinism_test --gtest_brief=1
