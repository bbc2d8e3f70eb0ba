"""Builds the wheel with maturin, and puts the `fogbound` program among its scripts.

maturin builds a module or a program, but not both. An entry point in Python would not do, since the program
reads and hides its own file, and handles signals itself.

FOGBOUND_PROGRAM names a program that is built already.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin

ROOT = Path(__file__).resolve().parent.parent
# maturin packs a folder of this name, and the files whose names start with LICENSE.
DATA = ROOT / "python/fogbound._native.data"
NOTICES = ROOT / "python/LICENSE-dependencies.txt"


def add_program(scripts: Path) -> None:
    if program := os.environ.get("FOGBOUND_PROGRAM"):
        scripts.mkdir()
        shutil.copy(program, scripts)
    else:
        subprocess.check_call(["cargo", "install", "--locked", "--no-track", "--path", ROOT, "--root", DATA])
        (DATA / "bin").rename(scripts)


@contextmanager
def program_and_notices() -> Iterator[None]:
    if not shutil.which("cargo"):
        sys.exit(
            "To build Fogbound, install Rust from https://rustup.rs. A wheel from a release needs no Rust."
        )
    shutil.rmtree(DATA, ignore_errors=True)
    DATA.mkdir()
    try:
        add_program(DATA / "scripts")
        manifests = [ROOT / "Cargo.toml", ROOT / "python/Cargo.toml"]
        NOTICES.write_bytes(subprocess.check_output([sys.executable, ROOT / "tools/notices.py", *manifests]))
        yield
    finally:
        # A later `maturin build` must not pack an old program.
        shutil.rmtree(DATA)
        NOTICES.unlink(missing_ok=True)


@program_and_notices()
def build_wheel(*arguments: Any, **options: Any) -> str:
    return maturin.build_wheel(*arguments, **options)


@program_and_notices()
def build_editable(*arguments: Any, **options: Any) -> str:
    return maturin.build_editable(*arguments, **options)


def build_sdist(*_arguments: Any, **_options: Any) -> str:
    sys.exit("The wheel needs the whole repository, so there is no source package. Add --wheel.")
