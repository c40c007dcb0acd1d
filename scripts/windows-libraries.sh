# Cross-builds the static libraries that Rasterizer.exe holds. scripts/windows sources it.

source "$root/scripts/libraries.sh"
use_cache windows "$root/scripts/windows-libraries.sh" "$root/cmake/MinGW.cmake"
cross=(-G Ninja --no-warn-unused-cli -Wno-dev -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_TOOLCHAIN_FILE="$root/cmake/MinGW.cmake" -DCMAKE_FIND_ROOT_PATH="$prefix")

build_libraries() {
    build_isal arch=mingw CC=x86_64-w64-mingw32-gcc-posix AR=x86_64-w64-mingw32-ar AS=nasm
    cross_build googletest -DBUILD_GMOCK=OFF
    build_common_libraries -DZLIB_LIBRARY=/usr/x86_64-w64-mingw32/lib/libz.a \
        -D{WITH_SIMD,WITH_WEBP,jpeg}=OFF -DBUILD_LIST=core,imgproc,imgcodecs,highgui
}
