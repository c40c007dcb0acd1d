#!/bin/bash
# Runs the Windows program under Wine, beside the Linux one.
# Usage: xvfb-run windows_test.sh RASTERIZER.EXE LINUX_PROGRAM
set -euo pipefail
exe=$1
linux=$2
source "$(dirname "$0")/../support/window.sh"
mkdir 作业
windows() { wine "$exe" "$@"; }

echo "It needs no library that Windows lacks"
libraries=$(x86_64-w64-mingw32-objdump -p "$exe" | awk '/DLL Name/ { print tolower($3) }')
if grep -vxE '(kernel32|user32|gdi32|shell32|advapi32|comdlg32|comctl32|ole32|msvcrt)\.dll' \
    <<<"$libraries"; then fail "it needs those"; fi
if grep -qa opencv_core_parallel_ "$exe"; then fail "it loads OpenCV's plug-ins from its folder"; fi

echo "The course's picture is Linux's, and replaces an older one"
"$linux" linux.png
windows -r20 作业/输出.png
windows 作业/输出.png
matches 作业/输出.png linux.png || fail "the pictures differ"

echo "--check works in a folder with a Chinese name, and names a missing file in Chinese"
windows --check 作业/输出.png --report 作业/对比.png | grep '^right:'
[ -s 作业/对比.png ]
(cd 作业; windows --check 输出.png | grep -q '^right:')
said=$(windows --check 没有.png 2>&1) || true
[[ $said == *没有.png* ]] || fail "it said: $said"

echo "PNG and JPEG textures are found by names in GBK, and are not overwritten"
printf 'mtllib 材质.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n' |
    iconv -f UTF-8 -t GBK >作业/模型.obj
for texture in 贴图.png 贴图.jpg; do
    convert -size 16x16 gradient:red-blue -depth 8 "作业/$texture"
    printf 'newmtl m\nmap_Kd %s\n' $texture | iconv -f UTF-8 -t GBK >作业/材质.mtl
    [ -z "$(windows 作业/模型.obj ours.png --ids ours.npy --depth 深度.tiff 2>&1)" ]
    "$linux" 作业/模型.obj theirs.png --ids theirs.npy
    matches ours.png theirs.png && cmp ours.npy theirs.npy || fail "$texture is drawn differently"
    said=$(windows 作业/模型.obj "作业/${texture^^}" 2>&1) || true
    [[ $said == *overwrite* ]] || fail "it said: $said"
done

echo "A and D turn the triangles in the window, and Esc and the close button quit"
open wine "$exe"
expect_picture
press a; expect_picture -r 10
press d; expect_picture
press d; expect_picture -r -10
press Escape; expect_exit
open wine "$exe"; wmctrl -i -c "$window"; expect_exit
