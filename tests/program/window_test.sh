#!/bin/bash
# Drives the real window, and compares screenshots with the pictures that the program saves.
# Usage: xvfb-run window_test.sh PROGRAM [FOLDER TO KEEP THE SCREENSHOTS IN]
set -euo pipefail
program=$1
folder=${2:-$(mktemp -d)}
keep=${2:-}
trap 'kill $(jobs -p) 2>/dev/null || true; [ -n "$keep" ] || rm -rf "$folder"' EXIT
cd "$folder"
export XDG_RUNTIME_DIR=$folder QT_QPA_PLATFORM=xcb ASAN_OPTIONS=detect_leaks=0

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

eventually() {
    for _ in $(seq 100); do
        if "$@"; then return; fi
        sleep 0.1
    done
    fail "$*"
}

find_window() { window=$(xdotool search --onlyvisible --name '^Rasterizer \| angle' | tail -1); }
has_title() { [[ $(xdotool getwindowname "$window") == *"$1"* ]]; }
has_ended() { ! kill -0 "$pid" 2>/dev/null; }
size_of() { identify -format %wx%h "$1"; }
# A window that is partly off the screen gives a smaller screenshot, which compare would accept.
matches() { [ "$(size_of "$1")" = "$(size_of "$2")" ] && compare -metric AE "$1" "$2" null: 2>/dev/null; }
shows() { import -window "$window" shot.png && matches shot.png "$1"; }
changed_from() { import -window "$window" "$2" && ! matches "$2" "$1"; }

open() {
    "$program" "$@" >keys.txt &
    pid=$!
    eventually find_window
    xdotool windowactivate --sync "$window"
}

# OpenCV drops keys that come in a burst, so wait for the effect of each.
press() {
    xdotool key "$1"
    sleep 0.15
}

expect_picture() {
    "$program" "$@" expected.png
    eventually shows expected.png
}

expect_exit() {
    eventually has_ended
    wait "$pid" || fail "the status was $?"
}

openbox >/dev/null 2>&1 &
eventually wmctrl -m >/dev/null 2>&1
"$program" plain.png

echo "A and D turn the triangles, in either letter case"
open
expect_picture
press a && expect_picture -r 10
press A && expect_picture -r 20
eventually has_title "angle 20 | aa 2x2 |"
press d && expect_picture -r 10
press D && expect_picture
press d && expect_picture -r -10

echo "An idle window draws nothing, so its frame time stands; nor does an arrow key draw"
title=$(xdotool getwindowname "$window")
press Left && press Up && sleep 0.5
has_title "$title" || fail "the title changed"

echo "M cycles the anti-aliasing, L shows the wireframe, and R resets"
press r && expect_picture
for mode in 4x4 rotated coverage off 2x2; do
    press m && eventually has_title "aa $mode" && expect_picture --aa $mode
done
press l && expect_picture --wireframe
press l && expect_picture

echo "W and S move the eye by a tenth of its distance from the near triangle"
press s && expect_picture --eye 0,0,5.7
press w && expect_picture

echo "Z, G, H and dragging change what is shown"
press z && eventually changed_from plain.png depth.png && press z && expect_picture
xdotool mousemove --window "$window" 541 300
press g && eventually changed_from plain.png magnifier.png && press g && expect_picture
press h && eventually changed_from plain.png help.png && press h && expect_picture
xdotool mousedown 1 sleep 0.1 mousemove_relative -- -60 30 sleep 0.1 mouseup 1
eventually changed_from plain.png orbit.png
press r && expect_picture

echo "P saves the frame without overwriting an earlier one"
echo earlier >frame_0001.png
press p && eventually test -e frame_0002.png
matches frame_0002.png plain.png || fail "the saved frame differs"
[ "$(cat frame_0001.png)" = earlier ] || fail "a file was overwritten"

echo "Esc, Q and the close button quit with status 0"
press Escape && expect_exit
[ "$(grep -c 'Keys in the window' keys.txt)" = 1 ] || fail "the keys were not printed once"
open && press Q && expect_exit
open && wmctrl -i -c "$window" && expect_exit
