#!/bin/bash
# Builds two programs in the course's manner with -DCOURSE_MAIN, and checks what they draw.
# Usage: homework_test.sh BUILD_FOLDER
set -euo pipefail
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
trap 'cmake -B "$build" -DCOURSE_MAIN= >/dev/null' EXIT

build_homework() {
    cmake -B "$build" -DCOURSE_MAIN="tests/usage/$1/main.cpp" >/dev/null
    cmake --build "$build" --target Homework
}

build_homework assignment1
"$build/Homework" -r 20 "$build/homework.png"
"$build/Rasterizer" --check "$build/homework.png" --scene triangle --wireframe -r 20 | grep '^right:'

build_homework assignment2
"$build/Homework" "$build/homework.png"
verdict=$("$build/Rasterizer" --check "$build/homework.png" | cut -d: -f1) || true
[ "$verdict" = upside-down ]
