# shellcheck shell=bash
# What these tests share. Each takes the checkout and its build folder, and works in a new folder,
# which stays if it fails.

set -euo pipefail

checkout=$1 build=$2

# In a mount namespace of its own, a test can hide folders without disturbing the others.
namespace=(unshare --map-root-user --mount)
if [[ -z ${INGOT_TEST_NAMESPACE:-} ]] && "${namespace[@]}" mount -t tmpfs none "$build" 2>/dev/null; then
  INGOT_TEST_NAMESPACE=1 exec "${namespace[@]}" "$0" "$@"
fi

work=$(mktemp -d "${TMPDIR:-/tmp}/ingot tést.XXXXXX")
trap 'case $? in 0 | 77) rm -rf "$work" ;; *) echo "The files are in $work" ;; esac' EXIT
cd "$work"
export INGOT_CACHE_DIR=
unset LD_LIBRARY_PATH

fail() { echo "FAILED: $*" >&2 && exit 1; }
skip() { echo "skipped: $*" && exit 77; }

# Shows a command's output only if it fails.
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" && fail "$*"; }; }

# prints TEXT COMMAND...
prints() {
  local output
  output=$("${@:2}") || fail "${*:2}"
  [[ $output == "$1" ]] || fail "${*:2} printed '$output' rather than '$1'"
}

# refuses MESSAGE COMMAND...: CMake breaks its messages into lines, so spacing does not count.
refuses() {
  if "${@:2}" >"$work/log" 2>&1; then fail "${*:2} succeeded"; fi
  [[ $(tr -s ' \n' ' ' <"$work/log") == *"$1"* ]] || { cat "$work/log" && fail "no '$1' from ${*:2}"; }
}

# The value of a variable in the build's cache.
setting() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# The block of docs/install.md that starts with this comment.
example() { sed -n "/^\(#\|\/\/\) $1\$/,/^\`\`\`/p" "$checkout/docs/install.md" | sed '$d'; }

# The page's project, whose program prints 4 7 10.
write_project() {
  mkdir "$1"
  for file in CMakeLists.txt line.cpp main.c; do example $file >"$1/$file"; done
}

# Makes a repository of the checkout as it is now, and has a project fetch Ingot from there.
fetch_ingot_in() {
  local git=(git --git-dir="$work/ingot.git" --work-tree="$checkout")
  git init --quiet --bare --initial-branch=main "$work/ingot.git"
  "${git[@]}" -c core.compression=0 add --all
  "${git[@]}" -c user.name=Test -c user.email=test@localhost -c commit.gpgsign=false \
    commit --quiet --no-verify --message Snapshot
  example Fetching | sed "s|https://[^ ]*|\"file://$work/ingot.git\"|" >fetching
  sed -i -e '/^find_package/{r fetching' -e 'd}' "$1/CMakeLists.txt"
}

install_compiler() {
  for component in runtime compiler; do
    quietly cmake --install "$build" --prefix "$1" --component $component
  done
}

# Builds the runtime with these options for CMake, and installs it in a prefix.
install_runtime() {
  quietly cmake -S "$checkout" -B runtime-build -G Ninja "${@:2}"
  quietly cmake --build runtime-build
  quietly cmake --install runtime-build --prefix "$1"
}

can_hide() { [[ -n ${INGOT_TEST_NAMESPACE:-} ]]; }

hide_checkout() {
  if can_hide; then
    mount -t tmpfs none "$build"
    mount -t tmpfs none "$checkout"
    [[ ! -e $checkout/CMakeLists.txt && ! -e $build/bin ]] || fail "the checkout is still there"
  else
    echo "The checkout stays in reach, since this system allows no mount namespace"
  fi
}
