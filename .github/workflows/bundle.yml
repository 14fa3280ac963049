name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs only where glibc is at least as new as the builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: if (-not (Get-Command iscc -ErrorAction SilentlyContinue)) { choco install innosetup --yes }
      - run: python -m pip install -e . -r packaging/bundle/requirements.txt
      - run: python packaging/bundle/build.py --pack
      - name: Translate under a Japanese name (Linux)
        if: runner.os == 'Linux'
        run: packaging/bundle/try_unix.sh dist/Meisho
      - name: Translate under a Japanese name (macOS)
        if: runner.os == 'macOS'
        run: packaging/bundle/try_unix.sh dist/Meisho.app
      - name: Install and translate under a Japanese name (Windows)
        if: runner.os == 'Windows'
        run: packaging/bundle/try_windows.ps1 (Get-Item dist/Meisho-*-setup.exe).FullName
      - uses: actions/upload-artifact@v4
        with:
          name: Meisho-${{ runner.os }}
          path: dist/Meisho-*
          if-no-files-found: error
