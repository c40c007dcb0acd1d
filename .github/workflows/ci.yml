name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # The formatter's and the linter's verdicts depend on their version, so this fixes it.
    container:
      image: debian:12
      # scripts/mark is tested with its sandbox, which needs namespaces and mounts.
      options: --privileged
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  visual-studio:
    # These have Visual Studio 2022 and 2026, and vcpkg at C:/vcpkg, as in the README's recipe.
    strategy:
      matrix:
        os: [windows-2022, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/.cache
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: .cache
          key: vcpkg-${{ matrix.os }}-${{ hashFiles('.github/workflows/ci.yml') }}
      - run: New-Item -ItemType Directory -Force .cache
      - run: C:/vcpkg/vcpkg install eigen3 opencv4 highway assimp nlohmann-json pugixml libzip yaml-cpp isal
      - run: C:/vcpkg/vcpkg install gtest
      - run: cmake -B build "-DCMAKE_TOOLCHAIN_FILE=C:/vcpkg/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release
      - run: ctest --test-dir build -C Release --output-on-failure --parallel 4
      - run: build/Rasterizer --size 700x700 输出.png && build/Rasterizer --check 输出.png

  apple-clang:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: brew install cmake eigen opencv highway assimp nlohmann-json pugixml libzip yaml-cpp isa-l
      - run: brew install googletest
      - run: cmake -B build && cmake --build build
      - run: ctest --test-dir build --output-on-failure --parallel 3
      - run: build/Rasterizer --size 700x700 输出.png && build/Rasterizer --check 输出.png
