"""Checks that a program still gives the JSON that the manual shows.

Every pinned field must be there with the same value. Objects may gain fields; lists keep their length.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import script

HERE = Path(__file__).resolve().parent


def differences(pinned, got, path):
    if isinstance(pinned, dict) and isinstance(got, dict):
        for key, value in pinned.items():
            if key in got:
                yield from differences(value, got[key], f"{path}/{key}")
            else:
                yield f"{path}/{key}: missing"
    elif isinstance(pinned, list) and isinstance(got, list):
        if len(pinned) != len(got):
            yield f"{path}: pinned {len(pinned)} items, got {len(got)}"
        else:
            for index, value in enumerate(pinned):
                yield from differences(value, got[index], f"{path}/{index}")
    elif pinned != got or type(pinned) is not type(got):
        yield f"{path}: pinned {pinned!r:.200}, got {got!r:.200}"


def write(file, replies):
    style = {"ensure_ascii": False, "separators": (",", ":"), "sort_keys": True}
    lines = [f"{json.dumps(name)}: {json.dumps(reply, **style)}" for name, reply in replies.items()]
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fogbound", type=Path, help="the program to check")
    parser.add_argument("--record", action="store_true", help="write the snapshots; use a released program")
    args = parser.parse_args()
    failed = False
    for part in script.PARTS:
        file = HERE / f"{part.__name__}.json"
        with tempfile.TemporaryDirectory() as home:
            program = script.Program(args.fogbound.resolve(), Path(home))
            try:
                part(program)
            except (LookupError, TypeError, ValueError, OSError) as error:
                if args.record:
                    raise
                print(f"{file.name}: the script could not go on: {error!r}")
                failed = True
        if args.record:
            write(file, program.replies)
            continue
        for line in differences(json.loads(file.read_text(encoding="utf-8")), program.replies, file.name):
            print(line)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
