name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # The formatter's and the linter's verdicts depend on their version, so this fixes it.
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  visual-studio:
    runs-on: windows-latest
    timeout-minutes: 120
    env:
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/.cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .cache
          key: vcpkg-${{ hashFiles('.github/workflows/ci.yml') }}
      - run: New-Item -ItemType Directory -Force .cache
      - run: vcpkg install eigen3 opencv4 highway assimp nlohmann-json pugixml libzip gtest
      - run: cmake -B build "-DCMAKE_TOOLCHAIN_FILE=$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel
      - run: ctest --test-dir build -C Release --output-on-failure --parallel 4
      - run: build/Rasterizer --size 700x700 输出.png && build/Rasterizer --check 输出.png

  apple-clang:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: brew install eigen opencv highway assimp nlohmann-json pugixml libzip googletest
      - run: cmake -B build && cmake --build build --parallel 3
      - run: ctest --test-dir build --output-on-failure --parallel 3
      - run: build/Rasterizer --size 700x700 输出.png && build/Rasterizer --check 输出.png
