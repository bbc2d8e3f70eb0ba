# The site and a release run this first, and wait for it.
name: Test

on:
  pull_request:
  workflow_call:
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
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update
      - run: cargo test --locked --no-fail-fast
      - run: python -m pip install ./python pytest
      - run: python -m pytest python/tests/test_program.py

  # These tests need Debian's browsers.
  page-java-python:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: rust:1.95-bookworm
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: apt-get update && apt-get install --yes python3-venv
      - run: rustup target add wasm32-unknown-unknown
      - run: .ci/run install_tools build_tests build_site build_wheel test_page test_java test_python
