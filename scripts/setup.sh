# shellcheck shell=bash
# What the scripts share: how to install what they need. Sourcing it stops the script on any error,
# and moves to the root of the checkout.

set -euo pipefail

script=$(realpath -- "$0")
root=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")/..")
cd "$root"

# Each item is a Debian package, then the command or file that shows it is present on another
# system. Libraries have none, because CMake finds them or says that it cannot.
build_packages=(
  cmake:cmake ninja-build:ninja ccache gcc:cc g++:c++ python3:python3
  clang-22:clang++-22 lld-22 libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools
  libzstd-dev zlib1g-dev libgtest-dev libgmock-dev libcli11-dev nlohmann-json3-dev
  pkgconf:pkg-config libpcre2-dev libutf8proc-dev libstb-dev opencl-c-headers
  libprotobuf-dev libonnx-dev libopenmpi-dev openmpi-bin libdlpack-dev
)
gpu_packages=(ocl-icd-libopencl1 pocl-opencl-icd)
if [[ $(uname -m) == x86_64 ]]; then
  gpu_packages+=(python3-pip) # fetches Halide 21, of which there is no build for Arm
else
  gpu_packages+=(libhalide14-0-dev)
fi
demo_packages=(
  "dataset-fashion-mnist:${FASHION_MNIST_DIR:-/usr/share/datasets/fashion-mnist}"
)
test_packages=(
  "${demo_packages[@]}" qemu-user:qemu-aarch64
  git:git dpkg-dev file:file graphviz:dot chromium:chromium python3-numpy python3-sklearn
  libclang-rt-22-dev wasi-libc libclang-rt-22-dev-wasm32
)
command -v node >/dev/null || test_packages+=(nodejs:node)
if [[ $(uname -m) == x86_64 ]]; then
  # These link the NEON code that the tests run under qemu.
  test_packages+=(gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc libc6-dev-arm64-cross)
fi
lint_packages=(
  git:git clang-format-22:clang-format-22 clang-tidy-22:clang-tidy-22 shellcheck:shellcheck
  libclang-22-dev python3-venv
)

say() {
  if [[ -t 2 && -z ${NO_COLOR:-} ]]; then
    printf '\033[1m==> %s\033[0m\n' "$*" >&2
  else
    printf '==> %s\n' "$*" >&2
  fi
}

die() {
  printf 'error: %s\n' "$1" >&2
  if (($# > 1)); then printf '%s\n' "${@:2}" >&2; fi
  exit 1
}

# Prints the comment that opens the calling script, which is its manual.
usage() { sed -n '2,/^$/s/^# \{0,1\}//p' "$script"; }

have() { command -v "$1" >/dev/null; }

# require GROUP...: makes sure of the packages for each of build, gpu, demo, test and lint.
require() {
  local group items=()
  for group; do
    case $group in
      build) items+=("${build_packages[@]}") ;;
      gpu) items+=("${gpu_packages[@]}") ;;
      demo) items+=("${demo_packages[@]}") ;;
      test) items+=("${test_packages[@]}") ;;
      lint) items+=("${lint_packages[@]}") ;;
      *) die "no group of packages is called '$group'" ;;
    esac
  done
  require_packages "${items[@]}"
}

# require_packages PACKAGE[:PROBE]...
require_packages() {
  if have apt-get && have dpkg-query; then
    install_with_apt "${@%%:*}"
  else
    probe_tools "$@"
  fi
}

install_with_apt() {
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    have sudo || die "packages are missing, and there is no sudo. As root, run:" \
      "  apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q)
  # One broken source fails the update, yet the others may still have all that is needed.
  "${apt[@]}" update || say "apt-get update failed; trying with the lists at hand"
  "${apt[@]}" install -y --no-install-recommends --no-remove -o DPkg::Lock::Timeout=300 \
    "${missing[@]}" ||
    die "could not install: ${missing[*]}" \
      "Debian 12 has them all. Elsewhere, LLVM's own apt repository has those with 22 in the name."
}

probe_tools() {
  local item probe missing=()
  for item; do
    [[ $item == *:* ]] || continue
    probe=${item#*:}
    have "$probe" || [[ $probe == */* && -e $probe ]] || missing+=("$probe")
  done
  ((${#missing[@]} == 0)) || die "not found: ${missing[*]}" \
    "Only systems with apt are set up automatically. Install what these Debian packages hold:" \
    "$(printf '  %s\n' "${@%%:*}")"
}

# install_requirements ENVIRONMENT FILE: runs pip unless the environment already has this FILE.
install_requirements() {
  local environment=$1 requirements=$2
  local stamp=$environment/ingot-requirements.txt
  if cmp -s "$requirements" "$stamp"; then return; fi
  say "Installing $(grep -v '^#' "$requirements" | xargs) into $environment"
  "$environment/bin/python" -m pip install --quiet --root-user-action=ignore -r "$requirements"
  cp "$requirements" "$stamp"
}

# Unpacks the wheel of Halide's makers, which holds the C++ library, into build/halide.
install_halide() {
  local version=21.0.0 folder=build/halide
  [[ $(uname -m) == x86_64 && ! -d $folder/halide-$version.dist-info ]] || return 0
  say "Installing Halide $version into $folder"
  rm -rf "$folder" "$folder.part"
  # Its Python module is not used, so any Python's wheel will do.
  python3 -m pip install --quiet --root-user-action=ignore --no-deps --no-compile \
    --only-binary=:all: --python-version 3.11 --target "$folder.part" "halide==$version" ||
    die "could not download Halide $version" "INGOT_WITH_HALIDE=OFF builds for the CPU alone."
  mv "$folder.part" "$folder"
}
