#!/bin/bash
# Runs each line of the two READMEs that saves or prints something with the program.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ln -s "$root"/{build,examples,scripts} .
build/Rasterizer mine.png # Stands for the student's picture.

# A line with no arguments would open the window.
recipes=$(sed -e ':join' -e '/\\$/ { N; s/\\\n//; b join }' "$root"/README*.md |
    grep -E '^(build/Rasterizer|scripts/run) +[^ #]')
bash -ex <<<"$recipes" >/dev/null
for saved in output.png picture.png depth.tiff; do [ -s $saved ]; done

# GitHub's jobs for Visual Studio and macOS run the README's own lines.
grep -hE '^(C:/vcpkg|brew|cmake -B build( "| &&)|cmake --build build --config)' "$root"/README*.md | while read -r line; do
    grep -qF -- "run: $line" "$root/.github/workflows/ci.yml" || { echo "FAILED: no job runs $line"; exit 1; }
done
