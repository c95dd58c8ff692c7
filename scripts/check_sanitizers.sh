#!/usr/bin/env bash
# Runs the test suite under AddressSanitizer and UndefinedBehaviorSanitizer, and the threaded core under
# ThreadSanitizer. Nothing is suppressed. Usage: scripts/check_sanitizers.sh [address] [thread]; by default both.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

check_address() {
  cmake --preset address >/dev/null
  cmake --build build-address --parallel "$jobs"
  # A server is several times as slow here, and would turn the tests' players away.
  FOOTFALL_SHED_LOAD=false UBSAN_OPTIONS=print_stacktrace=1 \
    ctest --test-dir build-address --output-on-failure --no-tests=error --parallel "$jobs"
}

check_thread() {
  cmake --preset thread >/dev/null
  cmake --build build-thread --parallel "$jobs" --target determinism_test host_test
  # GCC 12's runtime cannot cope with the addresses that newer kernels choose at random.
  for program in server/host/host_test determinism/determinism_test; do
    TSAN_OPTIONS=halt_on_error=1 setarch -R "build-thread/tests/$program" --gtest_brief=1
  done
}

if (($# == 0)); then set -- address thread; fi
for check in "$@"; do
  case $check in
    address) check_address ;;
    thread) check_thread ;;
    *) echo "There is no check '$check'; there are address and thread." >&2 && exit 2 ;;
  esac
done
