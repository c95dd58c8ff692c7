# shellcheck shell=bash
# The Debian 12 packages that Footfall needs, and how they are installed. Sourced by ./run and .ci/run.

# shellcheck disable=SC2034
{
  build_packages=(
    g++ cmake ninja-build ccache pkg-config
    libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc grpc-proto libboost1.81-dev
    libbullet-dev libglm-dev libhwy-dev libtinygltf-dev libyaml-cpp-dev nlohmann-json3-dev zlib1g-dev libxxhash-dev
    libspdlog-dev libfmt-dev libcli11-dev libssl-dev libcpp-jwt-dev prometheus-cpp-dev
  )
  # A Node from elsewhere will do, and Debian's npm would clash with it.
  if ! command -v node >/dev/null || ! command -v npm >/dev/null; then build_packages+=(nodejs npm); fi
  deb_packages=(dpkg-dev file)
  test_packages=(
    libgtest-dev libgmock-dev libbenchmark-dev python3 python3-grpcio python3-protobuf python3-websockets
    python3-yaml openssl mono-mcs mono-runtime
  )
  # clang-tidy 22 skips system headers, which makes it five times as fast as 14.
  ci_packages=(
    git clang-14 clang-22 libclang-rt-22-dev llvm-22 clang-format-14 clang-tidy-22 mold shellcheck pyflakes3 mypy
    chromium curl prometheus systemd
  )
}

on_debian_12() {
  # shellcheck disable=SC1091
  [[ -r /etc/os-release ]] && (. /etc/os-release && [[ ${ID-} == debian && ${VERSION_ID-} == 12 ]])
}

# Installs those of its arguments that are missing, and says which.
install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get update && apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}" >&2; then
    echo "That failed. Nothing is ever removed here, and Boost 1.81's headers would replace those of 1.74." >&2
    echo "To see what is in the way and decide, run: ${as_root[*]} apt-get install ${missing[*]}" >&2
    return 1
  fi
}
