# A tag such as v0.2.0 drafts a release. A run by hand only builds and checks.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs the C library of the system that built it, or a later one.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          # So that it needs no Visual C++ runtime.
          - { os: windows-latest, name: windows-x86_64, flags: -C target-feature=+crt-static }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    env:
      NAME: slantscope-${{ matrix.name }}
      PROGRAM: target/release/slantscope${{ startsWith(matrix.os, 'windows') && '.exe' || '' }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable build --release --locked
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          version=$("$PROGRAM" --version)
          test "v${version##* }" = "$GITHUB_REF_NAME"
      - name: Check the program alone
        run: packaging/check-alone "$PROGRAM"
      - name: Gather the manual, notices and completions
        run: |
          mkdir -p dist "$NAME/assets" "$NAME/completions"
          cp -R README.md CHANGELOG.md LICENSE docs "$NAME"
          cp assets/README.md "$NAME/assets"
          "$PROGRAM" notices >"$NAME/NOTICES.txt"
          python packaging/library_licences.py >"$NAME/LIBRARIES.txt"
          "$PROGRAM" completions bash >"$NAME/completions/slantscope.bash"
          "$PROGRAM" completions zsh >"$NAME/completions/_slantscope"
          "$PROGRAM" completions fish >"$NAME/completions/slantscope.fish"
          "$PROGRAM" completions powershell >"$NAME/completions/slantscope.ps1"
      - name: Pack for Linux, and install the package
        if: runner.os == 'Linux'
        run: |
          cp "$PROGRAM" "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
          package=$(packaging/deb "$PROGRAM" dist)
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends "$package" libgl1-mesa-dri xauth xdotool xvfb
          packaging/check-alone /usr/bin/slantscope
      - name: Pack for Windows
        if: runner.os == 'Windows'
        run: |
          cp "$PROGRAM" "$NAME"
          7z a "dist/$NAME.zip" "$NAME"
      - name: Pack for macOS
        if: runner.os == 'macOS'
        run: |
          packaging/macos-app "$PROGRAM" "$NAME"
          ditto -c -k --keepParent "$NAME" "dist/$NAME.zip"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  install:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # Cargo cannot install from a shallow clone.
          fetch-depth: 0
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: RUSTUP_TOOLCHAIN=stable packaging/check-install

  draft:
    if: github.ref_type == 'tag'
    needs: [build, install]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum slantscope* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes slantscope* SHA256SUMS
