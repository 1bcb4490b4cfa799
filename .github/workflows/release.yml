# A tag such as v0.1.0 drafts a release with a package for each system. A run by hand only builds the packages.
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

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  linux:
    # The package needs a C library as new as the one that it was built with.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run
      - run: cargo install --locked cargo-deb
      - run: cargo deb --locked
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/debian/*.deb
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    env:
      # So that nobody has to install the Visual C++ runtime.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked
      - run: target/release/augury-cli simulate --party 5 --monster Ogre:4
      - name: Make the zip
        run: |
          mkdir Augury
          cp -R target/release/augury{,-cli}.exe README.md LICENSE docs assets/fonts/*-LICENSE.txt Augury
          7z a augury-windows.zip Augury
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: augury-windows.zip
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target aarch64-apple-darwin,x86_64-apple-darwin
      - run: cargo build --release --locked --target aarch64-apple-darwin --target x86_64-apple-darwin
      - name: Make the app
        run: |
          contents=Augury.app/Contents
          mkdir -p "$contents"/{MacOS,Resources}
          for program in augury augury-cli; do
            lipo -create target/*-apple-darwin/release/"$program" -output "$contents/MacOS/$program"
          done
          version=$("$contents/MacOS/augury-cli" --version | cut -d ' ' -f 2)
          sed "s/@VERSION@/$version/" packaging/Info.plist > "$contents/Info.plist"
          cp -R assets/icon/augury.icns README.md LICENSE docs assets/fonts/*-LICENSE.txt "$contents/Resources"
          codesign --force --sign - "$contents/MacOS/augury-cli" Augury.app
          ditto -c -k --keepParent Augury.app augury-macos.zip
      - run: Augury.app/Contents/MacOS/augury-cli simulate --party 5 --monster Ogre:4
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: augury-macos.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --title "Augury $GITHUB_REF_NAME" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
