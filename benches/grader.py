"""Times the grader on a class, against starting Python as often as it does.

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
PROBES = 2


def main(fogbound: str, students: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(students):
            own = Path(folder, "class", f"student-{number}")
            own.mkdir(parents=True)
            (own / "StrangePlanet.py").write_text(SAMPLE.replace(*CHANGES[number % len(CHANGES)]))
        # The grader takes the first python3 on the path, which must be the one that is timed here.
        environment = {
            **os.environ,
            "PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"],
        }
        times = {}
        for flag in ("--sandbox", "--no-sandbox"):
            command = [
                fogbound,
                *f"planet grade extension --each class --json --out {flag[2:]} {flag}".split(),
            ]
            began = time.perf_counter()
            rows = json.loads(
                subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE).stdout
            )
            times[flag] = time.perf_counter() - began

    runs = sum(len(row["cases"]) + PROBES for row in rows)
    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda _: subprocess.run([sys.executable, "-c", ""], check=True), range(runs)))
    bare = time.perf_counter() - began
    print(f"{students} students, {runs} runs. Starting Python that often: {bare:.1f} s")
    for flag, seconds in times.items():
        print(f"{flag:13} {seconds:6.1f} s, {seconds / bare:.2f} times as long")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), int(sys.argv[2]) if len(sys.argv) > 2 else 20)
