# Builds the program, the wheels and the site. A tag such as v0.1.0 also attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu gives a program that runs on the most systems, Gradescope's among them.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-22.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo install --locked cargo-dist@0.34.0
      - run: dist build --artifacts=local --target="$TARGET"
      - name: Try the program
        run: '"target/$TARGET/dist/fogbound" eval battleship --games 5'
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.target }}
          path: target/distrib/fogbound-${{ matrix.target }}.*
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path python/Cargo.toml --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python -c "import fogbound; print(fogbound.__version__, fogbound.Game('planet').hint())"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels/*.whl
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: site/build fogbound-site && zip -r fogbound-site.zip fogbound-site
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: fogbound-site.zip

  draft:
    if: github.ref_type == 'tag'
    needs: [program, wheels, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes files/*
