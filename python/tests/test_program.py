"""The wheel also installs the `fogbound` program."""

import json
import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import fogbound
import pytest

FILES = {file.name: Path(file.locate()) for file in metadata.files("fogbound")}
PROGRAM = FILES["fogbound.exe" if sys.platform == "win32" else "fogbound"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOGBOUND_HOME", str(tmp_path / "home"))
    return lambda *words: subprocess.run(
        [PROGRAM, *words], capture_output=True, encoding="utf-8", timeout=300
    )


def test_the_program_is_no_script_and_has_the_version_of_the_package(run):
    assert not PROGRAM.read_bytes().startswith(b"#!")
    assert run("--version").stdout.split() == ["fogbound", fogbound.__version__]


def test_it_measures_a_bot_that_uses_the_package(run):
    Path("bot.py").write_text("import fogbound\nfogbound.run_bot(lambda _, mask: mask.argmax(), version=1)")
    done = run(
        "eval", "battleship", "--preset", "small", "--games", "2", "--json", "--", sys.executable, "bot.py"
    )
    report = json.loads(done.stdout)
    assert (report["games"], report["wins"]) == (2, 2), done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
def test_a_submission_can_use_neither_the_program_nor_the_package(run):
    Path("StrangePlanet.py").write_text(
        f"""
import sys
paths = {[os.__file__, str(PROGRAM), fogbound._native.__file__]!r}
def opens(path):
    try:
        return bool(open(path, "rb"))
    except PermissionError:
        return False
sys.exit(f"opens: {{[opens(path) for path in paths]}}")
"""
    )
    done = run("planet", "grade", "basic", "--case", "first-game", "--python", sys.executable)
    assert "opens: [True, False, False]" in done.stdout, done.stdout + done.stderr


def test_the_wheel_has_the_notices_of_both_halves():
    notices = FILES["LICENSE-dependencies.txt"].read_text(encoding="utf-8")
    for words in ["pyo3 v", "ratatui v", "SQLite", "Max Brunsfeld", "Permission is hereby granted"]:
        assert words in notices
    assert "proptest v" not in notices
