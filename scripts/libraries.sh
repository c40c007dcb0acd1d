# Builds static libraries from Debian's source packages, each once, into a cache outside the checkout.
# Its user calls use_cache, and sets `cross` to the CMake options that choose the compiler.

# use_cache NAME RECIPE_FILE...: a change to the recipes starts a new cache.
use_cache() {
    local recipes
    recipes=$(cat "$root/scripts/libraries.sh" "${@:2}" | cksum | cut -d' ' -f1)
    cache=${XDG_CACHE_HOME:-$HOME/.cache}/games101-rasterizer/$1-$recipes
    prefix=$cache/prefix
}

# Unpacks a source package. It asks the system's own mirrors, and leaves apt's settings alone.
unpack_source() {
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$cache/apt/sources.list"
        -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt"
        -o APT::Sandbox::User="$(id -un)")
    if [ ! -e "$cache/apt/updated" ]; then
        mkdir -p "$cache/apt/lists/partial"
        # shellcheck disable=SC2016
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
            'Identifier: Packages' 'Label: Debian' | sort -u >"$cache/apt/sources.list"
        "${apt[@]}" update
        touch "$cache/apt/updated"
    fi
    (cd "$2" && "${apt[@]}" source --download-only "$1" && dpkg-source --extract ./*.dsc source)
}

# cross_build SOURCE_PACKAGE [CMAKE OPTION...]
# If there is a function patch_SOURCE_PACKAGE, it is first given the folder of the sources.
cross_build() {
    local name=$1 work=$cache/work/$1
    [ ! -e "$prefix/licences/$name.txt" ] || return 0
    echo "Building $name, once. The log is $work/log" >&2
    rm -rf "$work"
    mkdir -p "$work" "$prefix/licences"
    {
        unpack_source "$name" "$work"
        if declare -F "patch_$name"; then "patch_$name" "$work/source"; fi
        cmake -S "$work/source" -B "$work/build" "${cross[@]}" -DCMAKE_INSTALL_PREFIX="$prefix" \
            -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
        cmake --build "$work/build" --parallel "$cores" --target install
    } >"$work/log" 2>&1
    cp "$work/source/debian/copyright" "$prefix/licences/$name.txt"
    rm -rf "$work"
}

# build_isal MAKE_OPTION...: Debian 12's ISA-L has a makefile, and no CMake.
build_isal() {
    local work=$cache/work/isal
    [ ! -e "$prefix/licences/isal.txt" ] || return 0
    rm -rf "$work"
    mkdir -p "$work" "$prefix"/{licences,lib,include/isa-l}
    {
        unpack_source isal "$work"
        make -C "$work/source" -f Makefile.unx -j "$cores" units="crc igzip" "$@" lib
    } >"$work/log" 2>&1
    cp "$work"/source/include/*.h "$prefix/include/isa-l"
    cp "$work/source/bin/isa-l.a" "$prefix/lib/libisal.a"
    cp "$work/source/debian/copyright" "$prefix/licences/isal.txt"
    rm -rf "$work"
}

# What the program and the Python package both need. The options go to each library that knows them.
build_common_libraries() {
    cross_build eigen3 -DEIGEN_BUILD_DOC=OFF -DCMAKE_Fortran_COMPILER=NOTFOUND
    cross_build highway -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
    cross_build libpng1.6 -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF "$@"
    cross_build libjpeg-turbo -D{ENABLE_SHARED,WITH_TURBOJPEG}=OFF "$@"
    cross_build tiff -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,old-jpeg,webp}=OFF "$@"
    # Debian takes the bundled third-party code out of OpenCV, so all that needs it is off. So are
    # plug-ins, for which it would search the program's folder at every start, and load what it found.
    cross_build opencv -DCPU_DISPATCH= -DOPENCV_CONFIG_INSTALL_PATH=lib/cmake/opencv4 -DCV_TRACE=OFF \
        -DBUILD_{ZLIB,PNG,JPEG,TIFF,WEBP,TESTS,PERF_TESTS,opencv_apps}=OFF -D{PARALLEL,HIGHGUI}_ENABLE_PLUGINS=OFF \
        -DWITH_{OPENJPEG,JASPER,OPENEXR,IPP,ITT,OPENCL,PROTOBUF,QUIRC,ADE,FFMPEG}=OFF \
        -DWITH_{EIGEN,LAPACK,DIRECTX,DSHOW,MSMF,VTK,GSTREAMER,1394}=OFF "$@"
}
