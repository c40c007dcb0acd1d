#!/bin/bash
# Runs the Linux download on the oldest glibc that it promises, beside an ordinary build.
# Usage: linux_test.sh PROGRAM SYSROOT ORDINARY_PROGRAM
set -euo pipefail
program=$(realpath "$1")
sysroot=$(realpath "$2")
ordinary=$3
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
models=/usr/share/assimp/models

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Where a sandbox works, the program sees no file but that glibc, itself and the models.
sandbox=(bwrap --unshare-all --ro-bind "$sysroot/lib64" /lib64 --ro-bind "$program" /Rasterizer
    --ro-bind $models{,} --ro-bind "$root/tests"{,} --bind "$scratch"{,} --ro-bind /sys{,} /Rasterizer)
"${sandbox[@]}" --version 2>/dev/null ||
    sandbox=("$sysroot/lib64/ld-linux-x86-64.so.2" --library-path "$sysroot/lib64" "$program")
echo "It runs as: ${sandbox[0]}"
download() { "${sandbox[@]}" "$@"; }

echo "It links to glibc alone, and has the ordinary build's formats"
needs=$(readelf --dynamic "$program" | awk '/NEEDED|PATH/ { print $NF }')
if grep -vE '^\[(lib(c|m|dl|rt|pthread)|ld-linux-x86-64)\.so\.[0-9]\]$' <<<"$needs"; then fail "it needs those"; fi
if grep -qa opencv_core_parallel_ "$program"; then fail "it loads OpenCV's plug-ins from its folder"; fi
[ "$(download --version | tail -1)" = "$("$ordinary" --version | tail -1)" ] || fail "it lacks a format"

echo "It draws every format as that build does"
for model in "$root"/tests/program/{cases/draco.gltf,reported/textured.3mf} $models/{OBJ/spider.obj,PLY/cube_binary.ply} \
    $models/{STL/triangle.stl,OFF/Cube.off,FBX/box.fbx,Collada/duck.dae,3DS/fels.3ds} \
    $models/glTF{2/BoxTextured-glTF-Binary/BoxTextured.glb,/BoxTextured-glTF/BoxTextured.gltf}; do
    download "$model" ours.png --ids ours.npy
    "$ordinary" "$model" theirs.png --ids theirs.npy
    cmp ours.npy theirs.npy
    compare -metric AE ours.png theirs.png null: 2>/dev/null || fail "$model is drawn differently"
done

echo "It reads a calibration, saves each kind of picture, and checks one"
download "$root/tests/program/reported/spot.obj" --camera "$root/tests/program/reported/camchain.yaml" --depth a.tiff
for format in png jpg bmp tiff webp ppm; do download 输出.$format; done
download --check 输出.png --report 对比.png | grep '^right:'

echo "It says that it has no window"
status=0
said=$(download 2>&1) || status=$?
[[ $status = 2 && $said == *"has no window"* ]] || fail "it said: $said"
