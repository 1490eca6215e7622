name: Release

# Packs the package with ready probes, and attaches it to a draft release. It publishes nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux-probes:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # An old Qt and an old C library, since a probe serves only those and later ones.
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y cmake ninja-build qtbase5-dev qtdeclarative5-dev qt6-base-dev qt6-declarative-dev libgl-dev
      - run: scripts/prebuild/qt
      - uses: actions/upload-artifact@v4
        with:
          name: probes-${{ matrix.runner }}
          path: prebuilt

  windows-probes:
    strategy:
      matrix:
        include:
          - { major: 5, version: 5.15.2, compiler: msvc, arch: win64_msvc2019_64, tools: "" }
          - { major: 6, version: 6.4.2, compiler: msvc, arch: win64_msvc2019_64, tools: "" }
          - { major: 6, version: 6.4.2, compiler: mingw, arch: win64_mingw, tools: "tools_mingw90 tools_ninja" }
    runs-on: windows-2022
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - uses: jurplel/install-qt-action@v4
        with:
          version: ${{ matrix.version }}
          arch: ${{ matrix.arch }}
          tools: ${{ matrix.tools }}
      - name: Use the MinGW that this Qt was built with
        if: matrix.compiler == 'mingw'
        run: |
          tools=$(cygpath -m "$IQTA_TOOLS"/mingw*_64/bin)
          printf 'CC=%s/gcc.exe\nCXX=%s/g++.exe\n' "$tools" "$tools" >> "$GITHUB_ENV"
          echo "$tools" >> "$GITHUB_PATH"
      - run: scripts/windows/prebuild-qt "$QT_ROOT_DIR" ${{ matrix.major }} ${{ matrix.compiler }}
      - name: Keep one injector
        if: strategy.job-index != 0
        run: rm -r prebuilt/qt/win32-x64-injector
      - uses: actions/upload-artifact@v4
        with:
          name: probes-windows-qt${{ matrix.major }}-${{ matrix.compiler }}
          path: prebuilt

  pack:
    needs: [linux-probes, windows-probes]
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: scripts/setup scripts/packages/*.txt
      - uses: actions/download-artifact@v4
        with: { pattern: probes-*, path: prebuilt, merge-multiple: true }
      - run: chmod +x prebuilt/qt/linux-*-injector/palpa-inject
      - run: for prebuild in scripts/prebuild/*; do "$prebuild"; done
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with: { name: package, path: "*.tgz" }

  draft:
    if: github.ref_type == 'tag'
    needs: pack
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: package }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
