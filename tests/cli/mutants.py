"""Checks that the grader's named cases catch every small change to the sample that alters what it shows.

Random games are left out of the grading, so that no catch depends on luck. Every seed must catch them all.
"""

import argparse
import ast
import builtins
import io
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any, NamedTuple

SAMPLE = (Path(__file__).parent / "submission" / "planet.py").read_text()
MODES = ("basic", "extension")
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}
LOOP_BUDGET = 10_000
# An operator is swapped for each of the others in its family.
FAMILIES: list[list[type[ast.AST]]] = [
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.In, ast.NotIn],
    [ast.And, ast.Or],
    [ast.Add, ast.Sub, ast.Mult],
    [ast.BitAnd, ast.BitOr, ast.BitXor],
]
# A variable is mistaken for each of the others in its group.
NAMESAKES = [
    ["r", "c"],
    ["rows", "cols"],
    ["hp", "oxygen"],
    ["player", "target"],
    ["countdowns", "frequencies"],
    ["goblin_count", "trap_count", "volcano_count"],
]


class Game(NamedTuple):
    mode: str
    map: str
    lines: list[str]


class Mutant(NamedTuple):
    change: str
    source: str


def off_by_one(node: ast.expr) -> list[ast.expr]:
    return [ast.BinOp(node, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub())]


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    """What could stand in the place of a node."""
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(str(value)):
            yield from (ast.Constant(text) for text in (value[1:], value[:-1], value + " ", value.swapcase()))
        case ast.Name(name, ast.Load()):
            yield from (ast.Name(other) for group in NAMESAKES if name in group for other in group)
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp():
            yield from (node.left, node.right)
        case ast.BoolOp():
            for i in range(len(node.values)):
                yield ast.BoolOp(node.op, node.values[:i] + node.values[i + 1 :])
        case ast.Tuple(items, ast.Load()):
            yield ast.Tuple(items[::-1])
            yield from (ast.Tuple(items[:i] + items[i + 1 :]) for i in range(len(items)))
        case ast.Call(ast.Name("range"), [bound]):
            yield from (ast.Call(node.func, [other], []) for other in off_by_one(bound))
        case ast.Call(ast.Name("int"), [text]):
            yield from off_by_one(node)
            for end in (0, -1):
                yield ast.Call(node.func, [ast.Subscript(text, ast.Constant(end))], [])
        case ast.Call(ast.Name(), [argument]):
            yield argument
        case ast.Call(ast.Attribute(_, "split"), []):
            yield ast.Call(node.func, [ast.Constant(" ")], [])
        case ast.AugAssign():
            yield ast.Assign([node.target], node.value, lineno=node.lineno)
    if isinstance(node, ast.stmt):
        yield ast.Pass()
    yield from (other() for family in FAMILIES if type(node) in family for other in family)


def replacements_in(field: str, node: ast.AST) -> Iterator[ast.AST]:
    """Adds the changes that depend on what the node is used for."""
    yield from replacements(node)
    if isinstance(node, ast.expr):
        if field in ("test", "ifs"):
            yield from (ast.UnaryOp(ast.Not(), node), ast.Constant(True), ast.Constant(False))
        elif field in ("lower", "upper"):
            yield from off_by_one(node)
        elif field == "iter":
            items = ast.unparse(node)
            yield from (ast.parse(f"list({items})[{cut}]", mode="eval").body for cut in ("1:", ":-1", "::-1"))


def changes(parent: ast.AST, line: int = 1) -> Iterator[int]:
    """Alters the tree in place, one way at a time, and yields the line of each change while it lasts."""
    for field, value in ast.iter_fields(parent):
        holder: Any = value if isinstance(value, list) else vars(parent)
        for key in range(len(value)) if isinstance(value, list) else [field]:
            node = holder[key]
            if isinstance(node, ast.AST):
                at = getattr(node, "lineno", line)
                for other in replacements_in(field, node):
                    holder[key] = other
                    yield at
                holder[key] = node
                yield from changes(node, at)


def mutants() -> list[Mutant]:
    tree = ast.parse(SAMPLE)
    original = ast.unparse(tree)
    found: dict[str, Mutant] = {}
    for line in changes(tree):
        try:
            source = ast.unparse(tree) + "\n"
            compile(source, "planet.py", "exec")
        except (SyntaxError, ValueError):
            continue
        pairs = zip(original.splitlines(), source.splitlines(), strict=False)
        if pair := next(((old, new) for old, new in pairs if old != new), None):
            found.setdefault(source, Mutant(f"line {line}: {pair[0].strip()}  ->  {pair[1].strip()}", source))
    return list(found.values())


def load(source: str) -> CodeType:
    """Compiles a program so that its loops draw on a budget, since a mutant's may never end."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body.insert(0, ast.parse("next(BUDGET)").body[0])
    return compile(tree, "planet.py", "exec")


def play(program: CodeType, game: Game) -> str | None:
    """What a program prints, or None if it crashes, hangs or wants more input than there is."""
    printed, lines = io.StringIO(), iter(game.lines)
    files = {f"{folder}map-{game.mode}.txt": game.map for folder in ("", "input/")}

    def answer(prompt: str) -> str:
        printed.write(prompt)
        return next(lines)

    fakes = {
        "__import__": lambda *_: SimpleNamespace(argv=["planet.py", game.mode]),
        "open": lambda name: io.StringIO(files[name]),
        "print": lambda text: print(text, file=printed),
        "input": answer,
        "BUDGET": iter(range(LOOP_BUDGET)),
    }
    try:
        exec(program, {"__builtins__": vars(builtins) | fakes})
    except Exception:
        return None
    return printed.getvalue()


def seen(output: str) -> list[list[tuple[str, int, int, int]]]:
    """Each line's characters, with their weight, colour and background. A blank shows only the last."""
    lines, weight, colour, background = [], 0, 0, 0
    for line in output.split("\n"):
        cells = []
        for codes, character in re.findall(r"\033(\[[\d;]*)m|(.)", line):
            if character:
                cells.append(
                    (" ", 0, 0, background) if character == " " else (character, weight, colour, background)
                )
                continue
            for code in (int(number or 0) for number in codes[1:].split(";")):
                if code == 0:
                    weight = colour = background = 0
                elif 40 <= code <= 47:
                    background = code
                elif 30 <= code <= 37 or 90 <= code <= 97:
                    colour = code
                else:
                    weight = code
        while cells and cells[-1] == (" ", 0, 0, 0):
            cells.pop()
        lines.append(cells)
    return lines


def exported(fogbound: str, random_games: int, seed: int) -> Iterator[Game]:
    for mode in MODES:
        with tempfile.TemporaryDirectory() as folder:
            options = ["--export", folder, "--random", str(random_games), "--seed", str(seed)]
            subprocess.run([fogbound, "planet", "grade", mode, *options], check=True, stdout=subprocess.PIPE)
            for path in sorted(Path(folder).glob(f"*/map-{mode}.txt")):
                lines = path.with_name("input.txt").read_text().splitlines()
                # Reading the whole line is as right as reading its first word, and here the two part ways.
                if not any(line not in STEPS and line.split()[0] in STEPS for line in lines):
                    yield Game(mode, path.read_text(), lines)


def invented(mode: str, rng: random.Random) -> Game:
    """A game that keeps the exercise's promises, in shapes and sizes that the grader's random ones lack."""
    rows, cols = (rng.choice([1, 2, 3, 4, 5, 9, 10, 13]) for _ in range(2))
    ground = {(r, c): rng.choice("PPPPPPSSM") for r in range(rows) for c in range(cols)}
    start = (rows - 1, 0)
    ground[start] = ground[start[0], min(1, cols - 1)] = ground[max(0, rows - 2), 0] = rng.choice("PPS")
    places = [cell for cell in ground if cell not in (start, (0, cols - 1))]
    goblins, traps, volcanoes = [], [], []
    patrolled: set[tuple[int, int]] = set()
    for r, c in rng.sample(places, rng.randint(0, min(30, len(places)))):
        if ground[r, c] == "M":
            volcanoes.append(f"{r} {c} {rng.choice([1, 2, 3, 5, 12])}")
        elif rng.random() < 0.4:
            traps.append(f"{r} {c}")
        else:
            out = rng.choices("UDLR", k=rng.randint(1, 6))
            route, beat = out + [OPPOSITE[step] for step in reversed(out)], [(r, c)]
            for step in route:
                target = (beat[-1][0] + STEPS[step][0], beat[-1][1] + STEPS[step][1])
                beat.append(beat[-1] if ground.get(target, "M") == "M" else target)
            if beat[-1] == (r, c) and patrolled.isdisjoint(beat):
                patrolled.update(beat)
                goblins.append(" ".join([str(r), str(c), *route]))
    things = [goblins, traps, volcanoes] if mode == "extension" else [goblins]
    header = [rows, cols, rng.choice([0, 1, 2, 3, 5, 12, 40]), rng.choice([0, 1, 1, 2, 3, 5, 12])]
    text = [" ".join(map(str, header + [len(kind) for kind in things]))]
    text += [" ".join(ground[r, c] for c in range(cols)) for r in range(rows)]
    text += [line for kind in things for line in kind]
    lines = rng.choices([*"UUUURRRRDL" * 3, "r", "UR", "go R"], k=1000)
    return Game(mode, rng.choice(["\n", " \n"]).join(text) + rng.choice(["\n", " "]), lines)


def with_outputs(games: list[Game]) -> list[tuple[Game, str]]:
    sample, played = load(SAMPLE), []
    for game in games:
        output = play(sample, game)
        if output is None:
            sys.exit(f"The sample itself fails on this map:\n{game.map}")
        played.append((game._replace(lines=game.lines[: output.count("Next move (")]), output))
    return played


def first_difference(program: CodeType, games: list[tuple[Game, str]]) -> Game | None:
    for game, output in games:
        own = play(program, game)
        if own != output and (own is None or seen(own) != seen(output)):
            return game
    return None


def gets_full_marks(fogbound: str, source: str, seed: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "planet.py").write_text(source)
        grade = [fogbound, "planet", "grade", "both", "--random", "0", "--json", "--dir", folder]
        command = [sys.executable, "-S", "planet.py", "{mode}"]
        run = subprocess.run([*grade, "--seed", str(seed), "--", *command], capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"The grader failed: {run.stderr}")
    report = json.loads(run.stdout)
    return bool(report["points"] >= report["max_points"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fogbound", help="the program whose grader is checked")
    parser.add_argument("--sample", type=int, metavar="N", help="try only so many mutants")
    parser.add_argument("--seed", type=int, default=1, help="picks the sample, and varies the cases")
    parser.add_argument("--games", type=int, default=250, help="of each mode and origin, to try survivors on")
    parser.add_argument("--confirm", action="store_true", help="also have the grader mark each caught mutant")
    args = parser.parse_args()

    chosen = mutants()
    if args.sample is not None:
        chosen = random.Random(args.seed).sample(chosen, min(args.sample, len(chosen)))
    named = with_outputs(list(exported(args.fogbound, 0, args.seed)))
    rng = random.Random(1)
    games = [invented(mode, rng) for _ in range(args.games) for mode in MODES]
    others = with_outputs(games + list(exported(args.fogbound, args.games, args.seed)))
    # A grader that marks everything down would confirm any catch.
    if args.confirm and not gets_full_marks(args.fogbound, SAMPLE, args.seed):
        sys.exit("The sample itself does not get full marks.")

    counts: Counter[str] = Counter()
    for mutant in chosen:
        program = load(mutant.source)
        if first_difference(program, named):
            is_missed = args.confirm and gets_full_marks(args.fogbound, mutant.source, args.seed)
            verdict = "missed" if is_missed else "caught"
            evidence = "its output differs on a named case, yet it gets full marks"
        elif game := first_difference(program, others):
            verdict, evidence = "missed", f"{game.mode} map {game.map!r}, input {','.join(game.lines)}"
        else:
            verdict = "unchanged"
        counts[verdict] += 1
        if verdict == "missed":
            print(f"MISSED {mutant.change}\n  {evidence}", flush=True)
    print(
        f"{len(chosen)} mutants: {counts['caught']} caught, "
        f"{counts['unchanged']} that look the same, {counts['missed']} missed"
    )
    return 1 if counts["missed"] else 0


if __name__ == "__main__":
    sys.exit(main())
