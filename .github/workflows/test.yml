name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: node:20-bookworm
      # The tests attach to their own programs, leave ended ones for init to collect, and make namespaces and mounts.
      options: --init --cap-add=SYS_PTRACE --cap-add=SYS_ADMIN --security-opt apparmor=unconfined --shm-size=1g --volume /proc/sys/kernel:/host-kernel
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - name: Allow user namespaces, which Ubuntu 24.04 restricts
        run: echo 0 > /host-kernel/apparmor_restrict_unprivileged_userns
      - run: scripts/test
      - uses: actions/upload-artifact@v4
        if: failure()
        with: { name: test-results, path: test-results }

  windows:
    runs-on: windows-2022
    timeout-minutes: 40
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - uses: jurplel/install-qt-action@v4
        with: { version: 6.4.2, arch: win64_msvc2019_64, cache: true }
      - run: npm ci --ignore-scripts && npm run build
      - run: scripts/windows/prebuild-qt "$QT_ROOT_DIR" 6 msvc
      - name: Build the fixtures
        run: |
          cmake -S test/apps/qt -B "$RUNNER_TEMP/fixture" -A x64 -DCMAKE_PREFIX_PATH="$QT_ROOT_DIR"
          cmake --build "$RUNNER_TEMP/fixture" --config Release --parallel
      - name: Run the contract suite on Qt 6, built with MSVC
        env:
          PALPA_TEST_QT6: ${{ runner.temp }}\fixture
        run: npx vitest run --no-file-parallelism test/qt/contract-widgets.test.ts test/qt/contract-quick.test.ts -t "Qt 6"
