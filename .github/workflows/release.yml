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
  test:
    uses: ./.github/workflows/test.yml

  package:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update
      - run: python -m pip install --requirement .ci/package-requirements.txt
      - run: .ci/package
      - name: Try the wheel, whose program is also the archive's
        run: |
          python -m pip install target/package/*.whl pytest
          python -m pytest python/tests/test_program.py
      - name: Check that Gradescope can run it
        if: runner.os == 'Linux' && runner.arch == 'X64'
        run: fogbound battleship grade --autograder "$RUNNER_TEMP/autograder"
      - uses: actions/upload-artifact@v6
        with:
          name: package-${{ matrix.runner }}
          path: target/package
          if-no-files-found: error

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add wasm32-unknown-unknown
      - run: site/build fogbound-site && zip -r fogbound-site.zip fogbound-site
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: fogbound-site.zip

  draft:
    if: github.ref_type == 'tag'
    needs: [test, package, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes files/*
