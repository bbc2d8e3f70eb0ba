"""What check.py asks of the program. Each part has a store and a snapshot file of its own."""

import json
import os
import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL, PIPE

FIXTURES = Path(__file__).resolve().parent.parent / "cli" / "fixtures"
# Of the clock's values and of all wording, only the type is pinned.
UNPROMISED = {
    "started",
    "cpu_seconds",
    "error",
    "why",
    "remark",
    "ending",
    "summary",
    "unit",
    "rule",
    "reason",
}
REVIEW_FIELDS = {"accuracy", "turning_point", "commentary", "scale"}
MOVE_FIELDS = {"value", "loss", "grade", "evidence", "better", "why"}
REVIEWED_MOVE = ["number", "played", "already_lost", "judged", "remark"]
FILES = {
    "planet": "3 3 9 2 1 1 1\nP S P\nP P P\nP P M\n0 0 R L\n2 1\n2 2 9\n",
    "battleship": 'rows = 3\ncols = 3\n[[ship]]\nname = "Skiff"\nsize = 2\n'
    'orientation = "vertical"\nrow = 0\ncol = 1\n',
    "encounter": "turns = 3\n",
}
# For each game: a level's ID, and moves that are legal there and in its file.
LEVELS = {
    "planet": ("planet:lesson-1:0", ["U", "U"]),
    "battleship": ("battleship:small:1", ["0 1", "1 1"]),
    "encounter": ("encounter:normal:2", ["adjust stamina 60", "go courtyard"]),
}


def kind(value):
    return f"<{type(value).__name__}>"


def masked(value, keys):
    if isinstance(value, list | tuple):
        return [masked(item, keys) for item in value]
    if isinstance(value, dict):
        return {key: kind(item) if key in keys else masked(item, keys) for key, item in value.items()}
    return value


class Program:
    def __init__(self, path, home):
        self.path, self.home, self.replies = str(path), home, {}
        self.place = {"cwd": home, "env": {**os.environ, "FOGBOUND_HOME": str(home)}, "encoding": "utf-8"}

    def pin(self, name, reply, mask=()):
        unique, count = name, 1
        while unique in self.replies:
            count += 1
            unique = f"{name} #{count}"
        self.replies[unique] = masked(reply, UNPROMISED.union(mask))

    def run(self, line, *more, stdin=""):
        command = [self.path, *line.split(), *more]
        return subprocess.run(command, input=stdin, capture_output=True, timeout=120, **self.place)

    def command(self, line, mask=(), shown=lambda out: out):
        done = self.run(line)
        self.pin(line, {"exit": done.returncode, "out": shown(json.loads(done.stdout or "null"))}, mask)

    def bot(self, level, lines):
        done = self.run(f"bot {level}", stdin="".join(f"{line}\n" for line in lines))
        answers = done.stdout.splitlines()
        self.pin(f"bot {level}", {"exit": done.returncode, "answers": len(answers)})
        for line, answer in zip(["(start)", *lines], map(json.loads, answers), strict=False):
            # A bare `new` draws its seed, and advice may improve.
            is_free = line in ["new", "hint"]
            self.pin(f"bot {level} < {line:.20}", answer, answer if is_free else [])

    def write(self, name, text):
        (self.home / name).write_text(text, encoding="utf-8")

    @contextmanager
    def serving(self):
        command = [self.path, "serve", "--port", "0", "--no-open"]
        with subprocess.Popen(command, stdout=PIPE, stderr=DEVNULL, **self.place) as server:
            try:
                self.port = int(re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[0])
                yield
            finally:
                server.kill()

    def send(self, line, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            headers = {"Content-Type": "application/json", **(headers or {})}
            connection.request(*line.split(), body and json.dumps(body), headers)
            response = connection.getresponse()
            data = response.read()
        return response.status, json.loads(data) if response.headers[
            "content-type"
        ] == "application/json" else None


def only(value, keys):
    return {key: value[key] for key in keys}


def review_as_shown(review):
    """Grades and values are advice, which may improve."""
    moves = [
        {**only(move, REVIEWED_MOVE), "fields": dict.fromkeys(MOVE_FIELDS & set(move))}
        for move in review["moves"]
    ]
    return {"moves": moves, "ending": review["ending"], "fields": dict.fromkeys(REVIEW_FIELDS & set(review))}


def server(p):
    with p.serving():
        for path in [
            "saves",
            "scores",
            "match",
            "editor",
            "id/planet:lesson-1:0",
            "save/1",
            "save/1/review/0",
        ]:
            p.pin(f"GET /{path}", p.send(f"GET /{path}")[0])
        p.pin("another host", p.send("GET /api/home", headers={"Host": "example.invalid"}))
        p.pin(
            "another origin",
            p.send("POST /api/saves", {"game": "planet"}, {"Origin": "http://example.invalid"}),
        )
        p.pin("no such route", p.send("GET /api/nowhere"))
        p.pin("too large", p.send("POST /api/saves", {"id": "x" * 17000}))
        p.pin("a name", p.send("PUT /api/profile", {"name": "Elena"})[0])
        for level, moves in LEVELS.values():
            _, table = p.send("POST /api/saves", {"id": level})
            orders = f"POST /api/saves/{table['save']}/orders"
            for action in [*moves, "resign"]:
                order = {"version": table["version"], "order": "play", "action": action}
                status, table = p.send(orders, order)
                p.pin(f"{level} < {action}", [status, only(table["game"], ["status", "legal", "assisted"])])
                p.pin(f"{level} < {action} again", p.send(orders, order))
    for save in range(1, len(LEVELS) + 1):
        p.command(f"export {save}")
        p.command(f"review {save} --json", shown=review_as_shown)
    p.command("saves --json")


def saves(p):
    """Of a score only the type is pinned, as it is a sentence."""
    for name in ["saves-1", "battleship-1"]:
        p.write(name, (FIXTURES / f"{name}.json").read_text(encoding="utf-8"))
        p.run(f"import {name}")
    for line in ["saves --json", "scores --json", "export 4", "export 5", "export 9"]:
        p.command(line, ["score"])

    match = json.loads((FIXTURES / "match-1.json").read_text(encoding="utf-8"))
    match["match"]["rounds"] = 1
    match["records"] = [{**record, "actions": ["resign"], "position": 1} for record in match["records"][:2]]
    p.write("match", json.dumps(match))
    p.command(
        "review --file match --json",
        shown=lambda games: [{**game, "review": review_as_shown(game["review"])} for game in games],
    )


def duels(p):
    """The ocean is so small that a better computer would fare the same."""
    duel = json.loads((FIXTURES / "duel-1.json").read_text(encoding="utf-8"))
    all_saves = json.loads((FIXTURES / "saves-1.json").read_text(encoding="utf-8"))
    p.write("all", json.dumps({**all_saves, "saves": [{**all_saves["saves"][1], "export": duel}]}))
    p.run("import all")
    p.command("saves --json", ["score"])
    p.command("scores --duels --json")
    p.write("ocean", 'rows = 1\ncols = 2\n[[ship]]\nname = "Skiff"\nsize = 2\n')
    p.bot("duel --file ocean --seed 2 --turns again", ["0 0", "record", "place 0 0 h", "resign", "record"])
    p.bot("duel --file ocean --seed 2 --turns salvo", ["place random", "0 0", "0 1"])
    for game, players in {"duel": ["easy", "normal"], "battleship": ["random", "hunt"]}.items():
        seats = "".join(f'[[contestant]]\nplayer = "{player}"\n' for player in players)
        p.write(game, f'game = "{game}"\nlevel = "ocean"\ngames = 2\nseed = 1\n{seats}')
        p.command(f"tournament {game} --json")


def commands(p):
    for game, (level, moves) in LEVELS.items():
        p.write(game, FILES[game])
        lines = ["record", "undo", "?", "hint", moves[0], "undo", "redo", "restart", "redo", "resign"]
        p.bot(f"{game} --id {level}", [*lines, "record", "hint", "x" * 5000])
        p.bot(f"{game} --file {game} --seed 1", [*moves, "resign", "record", "new 2", "new"])
        preset = {"planet": "normal", "battleship": "small", "encounter": "hard"}[game]
        p.command(f"eval {game} --preset {preset} --player random --games 3 --seed 1 --json")
    p.bot("battleship --preset small --seed 3", ["new 4", "resign"])
    p.command("eval battleship --preset small --games 2 --seed 1 --json")
    p.command("eval battleship --preset small --games 1 --seed 1 --json -- yes resign")
    p.command("eval battleship --player nobody --json")

    p.write("hopeless", "1 3 1 1 0\nP P P\n")
    for rest in ["planet", "hopeless", "planet --max-states 1", "battleship"]:
        p.command(f"planet solve {rest} --json")
    p.write("shots", "4 4 miss\n2 5 hit\n2 6 sunk Destroyer\n6 2 hit\n")
    for rest in ["--preset small --shots shots", "--file battleship", "--file battleship --shots shots"]:
        p.command(f"battleship odds {rest} --json")


def grade(p):
    """The cases and their wording may grow, so this pins the report's types and its first case."""
    p.run("planet grade basic --seed 1 --export cases")
    first_game = (p.home / "cases/basic-01-first-game/output.txt").read_text()
    p.write("wrong", first_game.replace("You win!", "You won!"))
    (p.home / "work").mkdir()
    programs = {"correct": [p.path, "planet", "classic", "basic"], "failing": ["cat", str(p.home / "wrong")]}
    for name, command in programs.items():
        done = p.run("planet grade basic --seed 1 --dir work --json --", *command)
        report = json.loads(done.stdout)
        types = {key: kind(value) for key, value in report.items()}
        reply = {"exit": done.returncode, "types": types, "first": report["cases"][0]}
        p.pin(f"planet grade {name}", reply, ["part"])


PARTS = [server, saves, duels, commands, grade]
