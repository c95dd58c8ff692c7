#!/usr/bin/env bash
# Uses Footfall from outside the checkout, in each way that docs/install.md offers. It packs what is in build/,
# which must be configured, and fetches the last commit. Nothing is installed on the machine.
# Usage: scripts/check_package.sh [deb] [fetch_content] [no_grpc]; by default all three.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
work=$(mktemp -d)
demo=
trap 'if [[ $demo ]]; then kill "$demo" || true; wait "$demo" || true; fi; rm -rf "$work"' EXIT
cd "$work"

# The same flags as build/ has, so that ccache has seen most of what is compiled here.
export CCACHE_NOHASHDIR=1
like_build=(-G Ninja -DCMAKE_BUILD_TYPE=Release "-D$(grep '^FOOTFALL_WERROR:' "$root/build/CMakeCache.txt")")

fail() {
  echo "check_package: $*" >&2
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  "$@" >output.log 2>&1 || { cat output.log >&2 && fail "this failed: $*"; }
}

# refuse WHAT GREP_ARGUMENTS...: fails unless grep runs and finds nothing.
refuse() {
  local status=0
  grep "${@:2}" >&2 || status=$?
  ((status == 1)) || fail "$1"
}

# start_demo PROGRAM: sets grpc and http to its addresses.
start_demo() {
  if [[ $demo ]]; then return; fi
  mkfifo demo.out
  "$1" demo --bots 3 --listen 127.0.0.1:0 --http 127.0.0.1:0 --seconds 7200 >demo.out 2>demo.log &
  demo=$!
  exec 3<demo.out
  read -r -t 120 -u 3 _ grpc http || { cat demo.log >&2 && fail "the demo did not start"; }
  grpc=${grpc#grpc=} http=${http#http=}
  cat <&3 >/dev/null &
}

copy_game() {
  mkdir "$1"
  cp -r "$root/tests/package/." "$root/examples" "$1"
}

# without PACKAGE...: sets `absent` to the options that make CMake fail if it looks for one of them.
without() {
  absent=()
  for package in "$@"; do absent+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON"); done
}

check_contents() {
  local usr=$1 deb=$2 binary
  dpkg-deb --field "$deb" Depends | grep 'libgrpc++.*libprotobuf' >/dev/null || fail "the Depends are wrong"
  for binary in "$usr"/bin/footfall "$usr"/lib/libfootfall*.so; do
    [[ $(file -L "$binary") == *", stripped"* ]] || fail "$binary is not stripped"
    refuse "$binary has a search path for libraries" -E 'RPATH|RUNPATH' <<<"$(readelf -d "$binary")"
  done
  refuse "not every user can read these" -E '^(.{7}-|d.{8}-)' <<<"$(dpkg-deb --contents "$deb")"
  quietly apt-get install --simulate --no-install-recommends "$PWD/$deb"
  [[ $(ls "$usr/include") == footfall ]] || fail "include/ has more than our own folder"
  refuse "these files name the checkout" -rlIF "$root/" "$usr"
  quietly protoc -I "$usr/share/footfall/proto" -o /dev/null "$usr"/share/footfall/proto/footfall/v1/*.proto
}

check_page() {
  local page=$1 file
  [[ -f $page/index.html ]] || fail "the package has no page"
  curl -fsS --noproxy '*' "http://$http/" | cmp - "$page/index.html" || fail "/ is not the installed page"
  for file in "$page"/*; do
    curl -fsS --noproxy '*' "http://$http/${file##*/}" | cmp - "$file" || fail "$file is not served"
  done
}

check_deb() {
  local usr=$work/unpacked/usr hash flags
  echo "-- The .deb"
  (umask 077 && quietly "$root/run" package packed)
  dpkg-deb --info packed/footfall_*.deb
  dpkg-deb --extract packed/footfall_*.deb unpacked
  check_contents "$usr" packed/footfall_*.deb

  echo "-- The demo and its page"
  start_demo "$usr/bin/footfall"
  check_page "$usr/share/footfall/web"

  echo "-- The C++ example, by find_package, with no other development package"
  copy_game found
  without gRPC Protobuf glm fmt PkgConfig
  quietly cmake -S found -B found/client -G Ninja "-DCMAKE_PREFIX_PATH=$usr" -DFOOTFALL_COMPONENTS=client \
    "${absent[@]}"
  quietly cmake --build found/client
  quietly timeout 120 found/client/walk "$grpc"

  echo "-- The C example, by pkg-config"
  read -ra flags <<<"$(PKG_CONFIG_LIBDIR=$usr/lib/pkgconfig pkg-config --cflags --libs footfall)"
  quietly cc -std=c99 -Wall -Werror found/examples/walk.c "${flags[@]}" -o walk_c
  quietly env "LD_LIBRARY_PATH=$usr/lib" timeout 120 ./walk_c "$grpc"

  echo "-- The C# example"
  quietly mcs "-r:$usr/share/footfall/csharp/Footfall.dll" found/examples/walk.cs -out:walk.exe
  quietly env "LD_LIBRARY_PATH=$usr/lib" "MONO_PATH=$usr/share/footfall/csharp" timeout 120 mono walk.exe "$grpc"

  echo "-- The embedded game, and a room whose recording the program replays"
  without Boost CLI11 cpp-jwt nlohmann_json
  quietly cmake -S found -B found/all -G Ninja "-DCMAKE_PREFIX_PATH=$usr" "${absent[@]}"
  quietly cmake --build found/all --parallel "$jobs" --target arena_bout arena_serve record_room
  quietly timeout 120 found/all/arena_bout found/examples/arena/fighter.yaml
  grep -q 'Blue is back' output.log || fail "the bout did not run to its end"
  hash=$(found/all/record_room recordings | grep -xE '[0-9a-f]{16}')
  [[ $("$usr/bin/footfall" replay recordings/*.ffr) == *"1 to 60 match"*"$hash" ]] || fail "the replay differs"
}

check_fetch_content() {
  echo "-- The C++ example, by FetchContent"
  copy_game fetching
  without GTest benchmark
  quietly cmake -S fetching -B fetching/build "${like_build[@]}" "${absent[@]}" "-DFOOTFALL_URL=file://$root" \
    "-DFOOTFALL_COMMIT=$(git -C "$root" rev-parse HEAD)"
  quietly cmake --build fetching/build --parallel "$jobs"
  refuse "more was built than the example needs" -E '/fetched/build/(server|tools|tests|examples|web)/' \
    fetching/build/.ninja_log
  start_demo "$root/build/footfall"
  quietly timeout 120 fetching/build/walk "$grpc"
}

check_no_grpc() {
  echo "-- The C library alone, with no gRPC"
  quietly git clone "$root" bare
  without gRPC absl Boost CLI11 cpp-jwt nlohmann_json OpenSSL spdlog yaml-cpp GTest benchmark
  quietly cmake -S bare -B bare/build "${like_build[@]}" "${absent[@]}" -DFOOTFALL_GRPC=OFF
  quietly env "CCACHE_BASEDIR=$work/bare" cmake --build bare/build --parallel "$jobs"
  quietly cmake --install bare/build --prefix core

  # This machine has them all, so look at what was really read and linked.
  local others='grpc(pp|\+\+|/|\.|_cpp)|absl|boost|spdlog|yaml-cpp|tiny_?gltf|nlohmann|libssl|openssl'
  ninja -C bare/build -t deps >used.txt
  ninja -C bare/build -t commands >>used.txt
  ldd core/lib/libfootfall-core.so >>used.txt
  grep -q 'libprotobuf' used.txt || fail "the list of what was used is incomplete"
  refuse "the build with no gRPC used these" -E "$others" used.txt
}

if (($# == 0)); then set -- deb fetch_content no_grpc; fi
for check in "$@"; do
  case $check in
    deb) check_deb ;;
    fetch_content) check_fetch_content ;;
    no_grpc) check_no_grpc ;;
    *) fail "there is no check '$check'; there are deb, fetch_content and no_grpc" ;;
  esac
done
echo "check_package: passed"
