"""Times the grader on a class and on a quarter of it, against starting Python as often as it does.

Usage: grader.py FOGBOUND [STUDENTS]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SAMPLE = (Path(__file__).parent.parent / "tests/cli/submission/planet.py").read_text()
# One student in four is right. The others have a slip, a wrong rule or a crash.
CHANGES = [
    ("", ""),
    ("Oxygen: ", "Oxygen:  "),
    ("ground[player] ==", "ground[target] =="),
    ("word not in STEPS", "not STEPS[word]"),
]
# In each of the two modes.
PROBES = 2 * 2
BASELINE_STARTS = 2000


def write_class(folder: str, students: int) -> None:
    for number in range(students):
        own = Path(folder, "class", f"student-{number}")
        own.mkdir(parents=True)
        (own / "StrangePlanet.py").write_text(SAMPLE.replace(*CHANGES[number % len(CHANGES)]))


def grade(fogbound: str, folder: str, flag: str) -> tuple[float, int]:
    """The seconds that it takes, and how often it runs a program."""
    # The grader takes the first python3 on the path, which must be the one that is timed here.
    environment = {**os.environ, "PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]}
    command = [fogbound, *f"planet grade both --each class --json --out {flag[2:]} {flag}".split()]
    began = time.perf_counter()
    output = subprocess.run(command, cwd=folder, env=environment, capture_output=True).stdout
    return time.perf_counter() - began, sum(len(row["cases"]) + PROBES for row in json.loads(output))


def one_start() -> float:
    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(
            pool.map(lambda _: subprocess.run([sys.executable, "-c", ""], check=True), range(BASELINE_STARTS))
        )
    return (time.perf_counter() - began) / BASELINE_STARTS


def main(fogbound: str, students: int) -> None:
    start = one_start()
    for count in (students // 4, students):
        with tempfile.TemporaryDirectory() as folder:
            write_class(folder, count)
            for flag in ("--sandbox", "--no-sandbox"):
                seconds, runs = grade(fogbound, folder, flag)
                again, _ = grade(fogbound, folder, flag)
                print(
                    f"{count} students, {flag}: {seconds:.0f} s, {seconds / count:.2f} s each, "
                    f"{seconds / (start * runs):.2f} times starting Python {runs} times; again: {again:.1f} s"
                )


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), int(sys.argv[2]) if len(sys.argv) > 2 else 100)
