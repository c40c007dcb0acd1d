# What the other scripts share: the packages, and how to install and build. Source it from bash.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)
# Compilers are faster with their heap on huge pages. Tests keep the heap that users have.
huge_pages=GLIBC_TUNABLES=glibc.malloc.hugetlb=1

program_packages=(cmake g++ make libeigen3-dev libopencv-dev)
optional_packages=(libhwy-dev libassimp-dev nlohmann-json3-dev libdraco-dev libmeshoptimizer-dev
    libpugixml-dev libzip-dev libstb-dev libyaml-cpp-dev libisal-dev)
mesa_packages=(libegl-dev libopengl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri glmark2-data)
window_packages=(xvfb xauth xdotool openbox wmctrl imagemagick)
python_packages=(python3-dev pybind11-dev python3-numpy python3-pytest)
test_packages=(libgtest-dev "${python_packages[@]}" "${window_packages[@]}" "${mesa_packages[@]}")
peer_packages=(libembree-dev)
conda_packages=(python pip scikit-build-core pybind11 numpy cxx-compiler cmake ninja eigen libopencv libhwy)
mingw_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev)

is_installed() {
    [ "$(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# Installs what is missing of these Debian packages, and of the program's own.
need() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        if [ ! -x "$root/build/Rasterizer" ]; then
            echo "This is not Debian or Ubuntu, so install these yourself: a C++17 compiler, CMake,"
            echo "Eigen and OpenCV; Highway for speed; Assimp for more formats; GoogleTest for tests."
            echo "With Homebrew: brew install cmake eigen opencv highway assimp nlohmann-json pugixml libzip yaml-cpp isa-l googletest"
        fi >&2
        return
    fi
    for package in "${program_packages[@]}" "${optional_packages[@]}" "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # An old release may lack an optional package, and that must not ask for a password each time.
    local wanted=()
    list_wanted() {
        wanted=()
        for package in "${missing[@]}"; do
            if [[ " ${optional_packages[*]} " != *" $package "* ]] ||
                apt-cache show "$package" >/dev/null 2>&1; then
                wanted+=("$package")
            fi
        done
    }
    list_wanted
    [ ${#wanted[@]} -gt 0 ] || [ ! -x "$root/build/Rasterizer" ] || return 0
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || true
    list_wanted
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${wanted[@]}" >&2; then
        echo "Could not install them. As root, run: apt-get install ${wanted[*]}" >&2
        exit 2
    fi
    rm -f "$root/build/CMakeFiles/cmake.check_cache" # So that CMake looks for libraries again.
}

# The best of Highway's targets that this processor has; nothing unless it is one of x86's wide ones.
own_vector_target() {
    if grep -qsw avx512vl /proc/cpuinfo; then
        echo AVX3
    elif grep -qsw avx2 /proc/cpuinfo; then
        echo AVX2
    fi
}

# Configures build/ with these options, unless it is configured already.
configure() {
    [ -f "$root/build/CMakeFiles/cmake.check_cache" ] && [ -f "$root/build/cmake_install.cmake" ] ||
        cmake -S "$root" -B "$root/build" -DCMAKE_TARGET_MESSAGES=OFF "$@" >&2 || exit 2
}

# The tests and the benchmarks try every vector target.
configure_all_targets() {
    configure
    grep -qx 'RST_VECTOR_TARGET:STRING=' "$root/build/CMakeCache.txt" ||
        cmake -DRST_VECTOR_TARGET= "$root/build" >&2 || exit 2
}

# Builds these targets in build/. Standard output is left to the program.
build() {
    configure
    env $huge_pages cmake --build "$root/build" --parallel "$cores" --target "$@" >&2 || exit 2
}
