# Builds the static libraries that the wheel and the Linux download hold. Their scripts source it.

source "$root/scripts/libraries.sh"
use_cache wheel "$root/scripts/wheel-libraries.sh"

# conda-forge's GCC links against an old glibc, so the wheel runs on that one and on all later.
glibc=2.17
compiler=$cache/compiler
sysroot=$compiler/x86_64-conda-linux-gnu/sysroot
export CC=$compiler/bin/x86_64-conda-linux-gnu-gcc CXX=$compiler/bin/x86_64-conda-linux-gnu-g++
# A section for each function lets the linker drop those that are never called.
export {C,CXX}FLAGS="-ffunction-sections -fdata-sections -ffile-prefix-map=$cache/="
# Nothing of the system's may be found, as it is built for the system's glibc.
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
cross=(-G Ninja --no-warn-unused-cli -Wno-dev -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_LIBDIR:PATH=lib -DCMAKE_PREFIX_PATH="$prefix"
    -DCMAKE_FIND_ROOT_PATH="$prefix;$sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY)

# Debian takes out a file that only Windows compiles, but that CMake looks for.
patch_zlib() {
    install -D /dev/null "$1/win32/zlib1.rc"
}

# Assimp's Collada reader needs minizip, and Debian takes its copy of that out. Its own has no crypt.c.
patch_assimp() {
    mkdir "$1/../minizip"
    unpack_source minizip "$1/../minizip"
    mv "$1/../minizip/source" "$1/contrib/unzip"
    touch "$1/contrib/unzip/crypt.c"
    cp "$1/contrib/unzip/debian/copyright" "$prefix/licences/minizip.txt"
}

# stb and utfcpp are only headers, and Debian's own static Draco asks nothing new of glibc.
copy_libraries() {
    cp -rp /usr/include/{stb,utf8cpp,draco} "$prefix/include"
    cp /usr/share/doc/libstb-dev/copyright "$prefix/licences/libstb.txt"
    cp /usr/share/doc/libutfcpp-dev/copyright "$prefix/licences/utfcpp.txt"
    cp /usr/share/doc/libdraco-dev/copyright "$prefix/licences/draco.txt"
    mkdir -p "$prefix/lib/cmake/draco"
    cp /usr/lib/x86_64-linux-gnu/cmake/draco/draco-config-version.cmake "$prefix/lib/cmake/draco"
    cat >"$prefix/lib/cmake/draco/draco-config.cmake" <<END
if(NOT TARGET draco::draco)
    add_library(draco::draco STATIC IMPORTED)
    set_target_properties(draco::draco PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "$prefix/include"
        IMPORTED_LOCATION /usr/lib/x86_64-linux-gnu/libdraco.a)
endif()
END
}

packaging_packages=(python pip scikit-build-core pybind11 wheel patchelf)

# environment NAME PACKAGE...
environment() {
    [ -x "$cache/$1/bin/python" ] || micromamba create -qy -p "$cache/$1" -c conda-forge "${@:2}"
}

# Copies the licences of all that a download holds into this folder.
copy_licences() {
    cp "$prefix"/licences/*.txt "$1"
    cp "$compiler/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION" "$1/libstdc++.txt"
    # The notices refer to these by name.
    cp /usr/share/common-licenses/{Apache-2.0,MPL-2.0,GPL-2,GPL-3,LGPL-2.1} "$1"
    echo "This software is based in part on the work of the Independent JPEG Group." >"$1/NOTICE"
}

build_libraries() {
    need ninja-build dpkg-dev libutfcpp-dev assimp-testmodels
    [ -x "$CXX" ] ||
        micromamba create -qy -p "$compiler" -c conda-forge gxx_impl_linux-64=14 sysroot_linux-64=$glibc nasm
    cross_build zlib
    rm -f "$prefix"/lib/libz.so*
    cross_build libwebp \
        -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
    # This highgui has no back end, so it links nothing and opens no window.
    build_common_libraries -DBUILD_LIST=core,imgproc,imgcodecs,highgui -DWITH_{GTK,QT}=OFF \
        -DCMAKE_ASM_NASM_COMPILER="$compiler/bin/nasm"
    cross_build nlohmann-json3 -DJSON_BuildTests=OFF
    cross_build meshoptimizer
    cross_build pugixml
    cross_build yaml-cpp -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF
    cross_build libzip -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,BZIP2,LZMA}=OFF
    copy_libraries
    build_isal CC="$CC -fPIC" AS="$compiler/bin/nasm"
    cross_build assimp -DASSIMP_BUILD_{ALL_IMPORTERS_BY_DEFAULT,TESTS,ASSIMP_TOOLS,ZLIB}=OFF \
        -DASSIMP_BUILD_{FBX,COLLADA,3DS,GLTF,OFF}_IMPORTER=ON -DASSIMP_{NO_EXPORT,BUILD_MINIZIP}=ON \
        -DASSIMP_WARNINGS_AS_ERRORS=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" \
        -DCMAKE_CXX_FLAGS="$CXXFLAGS -I$prefix/include/utf8cpp -DASSIMP_BUILD_NO_GLTF2_IMPORTER"
}
