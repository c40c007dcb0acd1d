# Steps for driving a window under Xvfb. Sourcing this starts a window manager and moves to a
# scratch folder. $linux is the program that saves the expected pictures.
folder=${KEEP_SCREENSHOTS_IN:-$(mktemp -d)}
trap 'kill $(jobs -p) 2>/dev/null || true; [ -n "${KEEP_SCREENSHOTS_IN:-}" ] || rm -rf "$folder"' EXIT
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
shows() { find_window && import -window "$window" shot.png && matches shot.png "$1"; }
changed_from() { find_window && import -window "$window" "$2" && ! matches "$2" "$1"; }

# open COMMAND...
open() {
    "$@" >keys.txt &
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
    "$linux" "$@" expected.png
    eventually shows expected.png
}

expect_exit() {
    eventually has_ended
    wait "$pid" || fail "the status was $?"
}

openbox >/dev/null 2>&1 &
eventually wmctrl -m >/dev/null 2>&1
