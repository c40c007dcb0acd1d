#!/bin/bash
# Edits a copy of the three files as a student would, and looks at what scripts/run then draws.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git -C "$root" ls-files -z | tar -C "$root" --null -T - -c | tar -C "$copy" -x
cd "$copy"
export CCACHE_BASEDIR=$copy
unset MAKEFLAGS
mkdir original
cp main.cpp rasterizer.cpp Triangle.cpp original

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# edit FILE OLD NEW: it must change the file, and recompile that file alone.
edit() {
    local text compiled
    text=$(<"$1")
    [[ $text == *"$2"* ]] || fail "$1 has no '$2'"
    echo "${text/"$2"/"$3"}" >"$1"
    compiled=$(scripts/run out.png 2>&1 | grep -o '[A-Za-z_0-9.]*\.o$')
    [ "$compiled" = "$1.o" ] || fail "an edit to $1 compiled: $compiled"
}

undo() {
    cp "original/$1" "$1"
    scripts/run out.png 2>/dev/null
}

# expect X,Y R,G,B: to within the rounding of a pixel's place.
expect() {
    local seen
    seen=$(convert out.png -crop "1x1+${1/,/+}" -depth 8 rgb:- | od -An -tu1)
    awk -v seen="$seen" -v right="$2" 'BEGIN {
        split(seen, a, " "); split(right, b, ",")
        for (i = 1; i <= 3; i++) if ((a[i] - b[i]) ^ 2 > 4) exit 1
    }' || fail "pixel $1 is$seen, and not $2"
}

verdict() { build/Rasterizer --lang en --check "$1" | cut -d: -f1 | xargs || true; }

# Saves the others' pictures as PREFIX_*.png. In the cow's place stands a triangle.
draw_others() {
    build/Rasterizer --scene cow --assets spot "$1_cow.png"
    build/Rasterizer --kernel vector "$1_vector.png"
    build/Rasterizer examples/house.obj "$1_model.png"
    build/Rasterizer examples/house.obj --kernel scalar "$1_scalar.png"
}

green=217,238,185 blue=185,217,238 black=0,0,0
scripts/run right.png 2>/dev/null
cp right.png out.png
expect 434,308 $green
expect 120,120 $black
mkdir spot
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n' >spot/spot_triangulated_good.obj
for map in spot_texture.png hmap.jpg; do build/Rasterizer --size 8x8 spot/$map; done
draw_others before

echo "With no inside test, a triangle fills its bounding box wherever the plain loop draws"
edit Triangle.cpp 'return false;' 'return true;'
expect 120,120 $green
expect 100,120 $black
draw_others after
for plain in cow scalar; do
    if cmp -s before_$plain.png after_$plain.png; then fail "the $plain picture is the same"; fi
done
for fast in vector model; do cmp before_$fast.png after_$fast.png; done
undo Triangle.cpp

echo "With the depth test flipped, the far triangle is in front"
edit rasterizer.cpp 'inverse_depth > depth_buf_[i]' 'inverse_depth < depth_buf_[i]'
expect 434,308 $blue
expect 350,200 $green
[ "$(verdict out.png)" = depth-reversed ] || fail "the verdict is $(verdict out.png)"
undo rasterizer.cpp

echo "With positive near and far, the picture turns by 180 degrees"
edit main.cpp 'n = -z_near, f = -z_far' 'n = z_near, f = z_far'
expect 350,500 $green
expect 113,375 $blue
expect 350,200 $black
[ "$(verdict out.png)" = upside-down ] || fail "the verdict is $(verdict out.png)"
undo main.cpp

# Its corners are 5, 5 and 20 away, in rows 519 and 392. Halfway between those, the far corner
# weighs (0.5 / 20) / (0.5 / 5 + 0.5 / 20) = 0.2.
echo "A third triangle shows, and --check still goes by the course's two"
sed -i -e 's|.*// The far one.|&\n{-1, -1, 0}, {1, -1, 0}, {0, -1, -15},|' \
    -e 's|.*// Blue.|&\n{255, 0, 0}, {255, 0, 0}, {0, 0, 255},|' main.cpp
edit main.cpp '{3, 4, 5}}' '{3, 4, 5}, {6, 7, 8}}'
expect 350,455 204,0,51
[ "$(verdict right.png)" = right ] || fail "the verdict is $(verdict right.png)"
[ "$(verdict out.png)" = unexplained ] || fail "the verdict is $(verdict out.png)"

echo "Without the perspective correction, its colours mix evenly on the screen"
edit Triangle.cpp ' * per_w[i];' ';'
expect 350,455 127,0,128

echo "Without the interpolation, it has the colour of its first corner all over"
edit Triangle.cpp 'return a + ((b - a) * weights[1] + (c - a) * weights[2]);' 'return a;'
expect 350,455 255,0,0

echo "A colour that is given to the Triangle itself shows"
edit rasterizer.cpp 'const Triangle t = shader.triangle();' 'Triangle t = shader.triangle(); t.setColor(0, 10, 20, 200);'
expect 350,200 10,20,200
