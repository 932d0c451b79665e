# shellcheck shell=bash
# What the benchmarks share. Source it with the program's path, or an empty one for build/tfgraphdiff.
# It leaves the shell in a scratch directory, with the program and the other scripts on its PATH.

root=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")/..")
"$root/scripts/install-packages" benchmark
TFGRAPHDIFF=$(realpath -e -- "${1:-$root/build/tfgraphdiff}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$TFGRAPHDIFF" "$scratch/bin/tfgraphdiff"
export PATH=$scratch/bin:$root/scripts:$PATH TFGRAPHDIFF
cd "$scratch" || exit

# The best time of a command, in milliseconds. Status 1 is a verdict, but 2 is no measurement.
milliseconds() {
  hyperfine -N --ignore-failure --warmup 1 --runs 9 --export-json "$scratch/times" "$1" >/dev/null 2>&1
  jq -e '.results[0] | select(.exit_codes | max < 2) | .min * 1000' "$scratch/times"
}

megabytes() {
  command time -q -f %M -o "$scratch/memory" "$@" >/dev/null || (($? == 1))
  jq '. * 1024 / 1e6' "$scratch/memory"
}

ratio() { jq -n "$1 / $2"; }
# A title, a figure, its unit, and optionally its decimals.
row() { printf '%-52s %9.*f %s\n' "$1" "${4-1}" "$2" "$3"; }
