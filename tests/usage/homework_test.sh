#!/bin/bash
# Builds programs in the course's manner with -DCOURSE_MAIN, and checks what they draw.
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

# As a Windows editor saves it. The compiler's complaint must name the student's own file.
printf '\xef\xbb\xbf// \xbf\xce;\r\nint main() {\r\n    return slip;\r\n}\r\n' >"$build/my main.cpp"
cmake -B "$build" -DCOURSE_MAIN="$build/my main.cpp" >/dev/null
complaint=$(cmake --build "$build" --target Homework 2>&1) || true
grep -aq "my main.cpp:3:" <<<"$complaint"
sed -i s/slip/0/ "$build/my main.cpp"
cmake --build "$build" --target Homework

# A file that has gone stops one configuration, and not the next.
rm "$build/my main.cpp"
if cmake -B "$build" >/dev/null 2>&1; then exit 1; fi
cmake -B "$build" >/dev/null
