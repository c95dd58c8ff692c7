#!/usr/bin/env bash
# Runs libFuzzer on each of our parsers, several at once. What it learns is kept in build-address/fuzz/.
# Usage: scripts/fuzz.sh SECONDS [TARGET...]; by default every target. FUZZ_SEED makes a run repeatable.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export FUZZ_SECONDS=${1:?give the seconds for each target} FUZZER=build-address/tests/fuzz/fuzz
shift

cmake --preset address >/dev/null
cmake --build build-address --parallel "$jobs" --target fuzz >&2
if (($# == 0)); then
  mapfile -t targets < <("$FUZZER")
  set -- "${targets[@]}"
fi

fuzz_one() {
  local folder=build-address/fuzz/$1
  mkdir -p "$folder/corpus"
  if FUZZ_TARGET=$1 FUZZ_SEEDS=$folder/corpus "$FUZZER" "$folder/corpus" "-max_total_time=$FUZZ_SECONDS" \
    "-artifact_prefix=$folder/" "-seed=${FUZZ_SEED:-0}" -timeout=60 -rss_limit_mb=3072 >"$folder/log" 2>&1; then
    echo "$1: $(grep DONE "$folder/log")"
  else
    grep -v '^#[0-9]' "$folder/log" | tail -n 60
    echo "$1 has a finding. To run it again: FUZZ_TARGET=$1 $FUZZER FILE"
    return 1
  fi
}
export -f fuzz_one
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "$jobs" -n 1 bash -c 'fuzz_one "$1"' _
