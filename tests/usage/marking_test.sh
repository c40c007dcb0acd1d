#!/bin/bash
# Seeds slips into a solution, and checks whom learn/selftest.cpp blames. Then marks a small class.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
solution=$root/tests/usage/marking/solution
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C.UTF-8
failures=0

fail() {
    printf 'FAILED: %s\n%s\n' "$1" "$(cat out err)"
    failures=$((failures + 1))
}

# Runs a command, which must end with this status.
run() {
    local status=0
    "${@:2}" >out 2>err </dev/null || status=$?
    [ $status = "$1" ] || fail "status $status from ${*:2}"
}

has() { grep -qF -- "$2" "$1" || fail "no '$2' in $1"; }

read -ra libraries <<<"$(pkg-config --cflags --libs eigen3 opencv4)"
cp -r "$solution" homework
# The first is built as documented. The others draw, and are run often enough to repay optimising.
level=([1]=-O0 -Og -Og)
for assignment in 1 2 3; do
    g++ -std=c++17 ${level[assignment]} -Wall -Wextra -Werror -DASSIGNMENT=$assignment -I homework \
        "$root/learn/selftest.cpp" "${libraries[@]/#-I/-isystem}" -o selftest$assignment
done

while read -r assignment slip culprit words; do
    run "$([ "$culprit" = - ] && echo 0 || echo 1)" env SLIP="$slip" "./selftest$assignment"
    [ "$(sed -n 's/: wrong$//p' out)" = "${culprit#-}" ] || fail "$slip should blame $culprit"
    has out "$words"
done < <(grep '^[123]' "$root/tests/usage/marking/slips.txt")

# An endless loop leaves the functions after it to be tested.
run 1 env SLIP=endless-loop ./selftest3 --seconds 1
has out "does not return within 1 s"
has out "bump_fragment_shader: right"
run 0 env SLIP=chatty ./selftest2 --tsv
[ "$(cut -f 3 out | xargs)" = "right right right right" ] || fail "the student's printing shows"
run 1 env SLIP=model-identity LC_ALL=zh_CN.UTF-8 ./selftest1
has out "单位矩阵"
# An empty frame or a hang is no fault of the function if main() goes on to call something of its own.
echo "{ r.average_samples(); }" >>homework/main.cpp
run 1 env SLIP=depths-start-at-0 ./selftest2
has out "rasterize_triangle: not tested"
run 1 env SLIP=endless-loop ./selftest2 --seconds 1
has out "average_samples()"
run 2 ./selftest1 --lang fr
has err "Usage"
run 2 ./selftest1 --lang zh --what
has err "用法"

# The verdicts below come from what the sources say, and so need no new build.
cp "$solution/main.cpp" homework
echo "{ r.enable_msaa(); }" >>homework/main.cpp
run 1 env SLIP=aliased ./selftest2
has out "msaa: not tested"
cp "$solution/main.cpp" homework
echo "{ r.set_projection(get_projection_matrix(45, 1, -0.1, -50)); }" >>homework/main.cpp
run 1 ./selftest1
has out "of the other in a later one"
echo "Matrix4f get_model_matrix(float angle) { return Matrix4f::Identity(); }" >homework/main.cpp
run 1 env SLIP=model-identity ./selftest1
has out "get_model_matrix: not written"
echo "static bool insideTriangle(int x, int y, const Vector3f* v) { /* x, y */ }" >homework/rasterizer.cpp
run 1 env SLIP=always-inside ./selftest2
has out "insideTriangle: not written"

mark=$root/scripts/mark
export RASTERIZER=$root/build/Rasterizer
run 2 "$mark"
run 2 "$mark" nowhere
has err "no folder or zip nowhere"
run 2 "$mark" . --jobs 0 --lang zh
has err "参数 --jobs 有误"
run 2 "$mark" . --csv nowhere/marks.csv
run 2 env CXX=no-such-compiler "$mark" . --trusted
echo "int main() {}" | tee work.cpp >work.html
run 2 "$mark" . --csv work.cpp
run 2 "$mark" . --report work.html
has work.cpp "int main"

# Without a sandbox that works, nothing is run.
mkdir broken-tools
printf '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1\n' >broken-tools/bwrap
chmod +x broken-tools/bwrap
run 2 env PATH="$PWD/broken-tools:$PATH" "$mark" homework
has err "uid map"
has err "--trusted"
trust=()
bwrap --unshare-all --ro-bind / / --proc /proc true 2>/dev/null || trust=(--trusted)

# student FOLDER ASSIGNMENT SLIP
student() {
    mkdir -p "$1"
    cp "$solution"/* "$1"
    sed -i "s/define ASSIGNMENT 3/define ASSIGNMENT $2/; s/: \"\";/: \"$3\";/" "$1/global.hpp"
}

# As it comes from Windows: in GBK, with names in the wrong case, and with a macro from CMake. It has
# the lecture's formula, and passes the negative planes that it wants. Its main() turns on MSAA.
good='class/张三 $(touch ran) <b>'
student "$good/Code" 2 positive-planes
mv "$good"/Code/{r,R}asterizer.cpp
sed -i 's/0.1F, 50/-0.1F, -50/; 1i // \xbf\xce\xb3\xcc\n#include <corecrt_math.h>\n#include <Eigen3/Eigen/Eigen>\nint macro = FROM_CMAKE;' "$good/Code/main.cpp"
sed -i 's/^    r.set_model.*/&\n    r.set_samples(2);/' "$good/Code/main.cpp"
sed -i 's/samples_a_side_ = ASSIGNMENT == 3/samples_a_side_ = true/' "$good/Code/rasterizer.hpp"
printf 'set(ONE -1)\nadd_definitions(-DFROM_CMAKE=${ONE})\n' >"$good/CMakeLists.txt"
# It has a header in a folder named as the models' is, and a source that only CMake names.
mkdir "$good/Code/model"
echo 'int further();' >"$good/Code/model/further.hpp"
echo 'int further() { return 1; }' >"$good/Code/utils.cpp"
echo 'add_executable(Rasterizer main.cpp utils.cpp)' >"$good/Code/CMakeLists.txt"
printf '#include "model/further.hpp"\nint linked = further();\n' >>"$good/Code/main.cpp"
# It also tries to leave a file outside its own copy.
printf '#include <fstream>\nconst bool wrote = std::ofstream("%s").good();\n' "$scratch/escaped" >>"$good/Code/main.cpp"
cp -r "$good" before

# A zip with names in GBK holds one program whose main() is wrong, below one that does not compile.
student zipped/answer 2 saves-rgb
student zipped 1 none
sed -i '1i #include <Eigen/Eigen>\nEigen::Vector3f ka;\nEigen::Vector3f a = ka * ka; // \x1b[2J' zipped/main.cpp
mkdir -p class/007 class/=empty "class/$(printf '王五' | iconv -t GBK)"
ln -s "$solution/main.cpp" "$solution/rasterizer.cpp" class/007
touch class/notes.txt class/late.rar class/damaged.zip
python3 - <<'END'
import pathlib, zipfile
with zipfile.ZipFile("gbk.zip", "w") as archive:
    for path in pathlib.Path("zipped").rglob("*.?pp"):
        archive.write(path, pathlib.Path("@@@@", path.relative_to("zipped")))
packed = pathlib.Path("gbk.zip").read_bytes().replace(b"@@@@/", "李四/".encode("gbk"))
pathlib.Path("class/4.zip").write_bytes(packed)
with zipfile.ZipFile("class/outside.zip", "w") as archive:
    archive.writestr("../../main.cpp", "")
with zipfile.ZipFile("empty.zip", "w") as archive:
    archive.writestr("report.pdf", "")
with zipfile.ZipFile("class/all.zip", "w") as archive:
    archive.write("empty.zip")
    archive.writestr("half/main.cpp", '#include "rasterizer.hpp"')
    archive.writestr("assignment4/main.cpp", "")
with zipfile.ZipFile("class/large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("main.cpp", " " * (21 << 20))
END

run 1 "$mark" class/* "${trust[@]}" --csv marks.csv --report marks.html --lang zh
has err "notes.txt 既不是"
has out "文件夹"
has out "未测试"
[ "$(head -1 marks.csv)" = $'\xef\xbb\xbffolder,assignment,function,result,finding\r' ] || fail "the header"
for row in get_projection_matrix msaa picture; do has marks.csv "$good,2,$row,right,"; done
has marks.csv "class/4.zip/李四/answer,2,rasterize_triangle,right,"
has marks.csv "class/4.zip/李四/answer,2,picture,wrong,"
has marks.csv "问题在它们之外"
has marks.csv "李四/main.cpp:3: \`Eigen::Vector3f a = ka * ka;"
has marks.csv "cwiseProduct"
has marks.csv "class/007,,,not tested,没有找到"
has marks.csv "class/王五,,,not tested,"
has marks.csv "class/late.rar,,,not tested,只能自动解压 zip"
has marks.csv "class/damaged.zip,,,not tested,无法解压"
has marks.csv "class/outside.zip,,,not tested,压缩包里有指向包外的路径"
has marks.csv "class/large.zip,,,not tested,main.cpp 超过了 20 MB"
has marks.csv "class/all.zip/empty.zip,,,not tested,"
has marks.csv "class/all.zip/half,,,not tested,"
has marks.html "&lt;b&gt;"
has marks.html "data:image/png;base64,"
if grep -qE '<b>|<script|https?:' marks.html; then fail "the report has a name as markup, or needs the network"; fi
if grep -q $'\x1b' out marks.csv marks.html; then fail "a control character got through"; fi
diff -r before "$good" || fail "the student's folder changed"
[ ! -e ran ] || fail "a folder's name was run"
[ ${#trust[@]} = 1 ] || [ ! -e escaped ] || fail "the student's code wrote outside its copy"

# A spreadsheet must not take a name for a formula or a number.
mv class/007 class/=empty .
run 1 "$mark" 007 =empty "${trust[@]}" --csv marks.csv
has marks.csv "'007,"
has marks.csv "'=empty,"

# More programs than jobs share a header that is precompiled for C++17, which Clang refuses in C++20.
student older 2 none
student newer 2 none
sed -i '1i #include <numbers>\nconstexpr double pi_of_cxx20 = std::numbers::pi;' newer/main.cpp
run 0 env CXX=clang++ "$mark" older newer "${trust[@]}" --jobs 1
has err "compiling the libraries' headers"

# This compiler never ends. No signal may leave it running.
printf '#!/bin/sh\ntouch "%s"\nexec sleep 86%s\n' "$scratch/started" $$ >broken-tools/slow
chmod +x broken-tools/slow
for signal in TERM HUP KILL; do
    rm -f started
    env --default-signal=HUP CXX=$PWD/broken-tools/slow TMPDIR=$scratch "$mark" before --trusted 2>/dev/null &
    timeout 60 sh -c 'until [ -e started ]; do sleep 0.1; done'
    kill -s $signal $!
    wait $! 2>/dev/null || true
    timeout 10 sh -c "while grep -qsa '^sleep.86$$' /proc/[0-9]*/cmdline; do sleep 0.1; done" ||
        fail "a process outlived $signal"
done

[ $failures = 0 ]
