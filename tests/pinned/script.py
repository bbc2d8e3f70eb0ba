"""What check.py asks of the program. Each part has a store and a snapshot file of its own."""

import base64
import json
import os
import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL, PIPE

FIXTURES = Path(__file__).resolve().parent.parent / "cli" / "fixtures"
# Of the clock's values and the wording of advice, only the type is pinned.
UNPROMISED = {"started", "daily", "cpu_seconds", "why", "remark"}
HEADERS = [
    "cache-control",
    "content-security-policy",
    "cross-origin-resource-policy",
    "x-content-type-options",
]
GIF = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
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
    if isinstance(value, list):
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

    def command(self, line, mask=()):
        done = self.run(line)
        self.pin(line, {"exit": done.returncode, "out": json.loads(done.stdout or "null")}, mask)

    def bot(self, level, lines):
        done = self.run(f"bot {level}", stdin="".join(f"{line}\n" for line in lines))
        answers = done.stdout.splitlines()
        self.pin(f"bot {level}", {"exit": done.returncode, "answers": len(answers)})
        for line, answer in zip(["(start)", *lines], map(json.loads, answers), strict=False):
            # A bare `new` draws its seed.
            self.pin(f"bot {level} < {line:.20}", answer, ["level", "view", "legal"] if line == "new" else [])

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
        headers = dict(headers or {})
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(*line.split(), body.encode() if isinstance(body, str) else body, headers)
            response = connection.getresponse()
            data = response.read()
        return response, json.loads(data) if response.headers["content-type"] == "application/json" else data

    def api(self, line, body=None, headers=None, mask=(), note=""):
        response, data = self.send(line.replace(" ", " /api/"), body, headers)
        shown = data.hex() if isinstance(data, bytes) else data
        if isinstance(data, dict) and isinstance(data.get("version"), str):
            shown = {**data, "version": "<opaque>"}
        reply = {"status": response.status, "type": response.headers["content-type"], "body": shown}
        self.pin(f"{line} {note}".strip(), reply, mask)
        return data

    def page(self, line, headers=None):
        response, _ = self.send(line, headers=headers)
        pinned = {name: response.headers[name] for name in ["content-type", *HEADERS]}
        self.pin(line, {"status": response.status, "etag": kind(response.headers["etag"]), **pinned})
        return response

    def order(self, save, order, action=None, pin=True):
        _, table = self.send(f"GET /api/saves/{save}")
        body = {"version": table["version"], "order": order} | ({"action": action} if action else {})
        if not pin:
            return self.send(f"POST /api/saves/{save}/orders", body)[1]
        return self.api(f"POST saves/{save}/orders", body, note=f"{order} {action or ''}")


def short_match():
    """The first round of the fixture's match, with the computer to move."""
    match = json.loads((FIXTURES / "match-1.json").read_text(encoding="utf-8"))
    match["match"]["rounds"] = 1
    del match["records"][2:]
    return match


def pages(p):
    with p.serving():
        for path in [
            "saves",
            "scores",
            "match",
            "editor",
            "id/planet:lesson-1:0",
            "save/1",
            "save/1/review/0",
            "nowhere",
        ]:
            p.page(f"GET /{path}")
        for name in ["index.html", "css/base.css", "js/main.js", "art/icon.svg", "nothing.js"]:
            p.page(f"GET /static/{name}")
        p.page("GET /", {"If-None-Match": p.page("GET /").headers["etag"]})
        p.page("POST /")
        p.page("GET /api/home")
        p.api("GET home", headers={"Host": "example.invalid"}, note="other host")
        p.api("POST saves", {"game": "planet"}, {"Origin": "http://example.invalid"}, note="other origin")


def lobby(p):
    with p.serving():
        for line in ["GET home", "GET saves", "GET scores", "GET nowhere", "PUT home", "GET saves?offset=x"]:
            p.api(line)
        for line in ["GET saves/9", "GET saves/x", "DELETE saves/9", "GET saves/9/hint", "GET portraits/9"]:
            p.api(line)
        for start in [{}, {"game": "chess"}, {"game": "battleship", "preset": "x"}, {"id": "planet"}]:
            p.api("POST saves", start, note=" ".join(start.values()))
        p.api("POST saves", "{}", note="no content type")
        p.api("POST saves", {"id": "x" * 17000}, note="too large")
        for line in ["POST files/chess", "POST imports", "POST portraits", "POST editor/open"]:
            p.api(line, "nonsense")
        for game in FILES:
            p.api(f"POST files/{game}", "nonsense")
        p.api("POST editor/check", p.api("POST editor/open", FILES["planet"]))
        p.api("POST editor/check", {})

        picture = p.api("POST portraits", GIF)["portrait"]
        p.api(f"GET portraits/{picture}")
        for portrait in [None, picture, 9, "none", "witch", "dragon"]:
            p.api("PUT profile", {"name": "Elena", "portrait": portrait}, note=str(portrait))
        p.api("PUT profile", {"name": ""})

        seats = [{"name": "Elena", "computer": False}, {"name": "Bo", "computer": False}]
        for preset, rounds, count in [("x", 1, 2), ("small", 2, 2), ("small", 1, 0), ("small", 3, 2)]:
            setup = {"preset": preset, "rounds": rounds, "seats": seats[:count]}
            p.api("POST matches", setup, note=f"{preset} {rounds} {count}")
        p.api("POST saves", {"game": "planet", "preset": "lesson-2"}, note="lesson")
        p.api("POST saves", {"game": "battleship"}, mask=["id"], note="drawn seed")


def games(p):
    with p.serving():
        # The player has the name of Encounter's character, so that either may be shown.
        p.api("PUT profile", {"name": "Elena"})
        for level, moves in LEVELS.values():
            save = p.api("POST saves", {"id": level}, note=level)["save"]
            at = f"saves/{save}"
            for route in ["hint", "overlay", "games/0/review", "games/1/review", "games/1/positions/0"]:
                p.api(f"GET {at}/{route}")
            for order in [("undo",), ("restart",), ("computer",), ("play", "?"), ("play", moves[0])]:
                p.order(save, *order)
            p.api(f"POST {at}/orders", {"version": "old", "order": "undo"}, note="stale")
            p.api(f"POST {at}/orders", {"version": "old", "order": "dance"}, mask=["error"], note="unknown")
            p.api("POST saves", {"id": level}, note=f"{level} again")
            p.api(f"PUT {at}/marks", {"row": 99, "col": 0, "marked": True})
            for quality in ["stamina", "luck"]:
                p.api(f"POST {at}/adjustment", {"from": [20] * 5, "quality": quality, "value": 60})
            for order in ["assist", "undo", "redo", "restart"]:
                p.order(save, order)
            for route in ["hint", "overlay"]:
                p.api(f"GET {at}/{route}")
            for move in [*moves, "resign", moves[0]]:
                p.order(save, "play", move)
            for route in ["games/0/review", "games/0/positions/1"]:
                p.api(f"GET {at}/{route}")
            p.api(f"POST {at}/export")
            p.command(f"export {save}")
            p.command(f"review {save} --json")

        for game, text in FILES.items():
            save = p.api(f"POST files/{game}", text)["save"]
            if game == "planet":
                for marked in [True, False]:
                    p.api(f"PUT saves/{save}/marks", {"row": 2, "col": 1, "marked": marked})
            if game != "encounter":  # whose seed is drawn
                p.order(save, "play", LEVELS[game][1][0])
                p.api(f"POST saves/{save}/export")
            p.api(f"GET saves/{save}")
        p.api(f"DELETE saves/{save}")
        p.api(f"GET saves/{save}")

        _, table = p.send("POST /api/saves", {"id": "battleship:small:2"})
        ending = p.run("bot battleship --id battleship:small:2", stdin="resign\n").stdout.splitlines()[-1]
        for ship in json.loads(ending)["secrets"]["ships"]:
            down = ship["orientation"] == "vertical"
            for step in range(ship["size"]):
                square = f"{ship['row'] + step * down} {ship['col'] + step * (not down)}"
                p.order(table["save"], "play", square, pin=False)
        for route in [f"saves/{table['save']}", "scores", "saves", "saves?offset=5", "home"]:
            p.api(f"GET {route}", mask=["games"])
    p.command("saves --json")
    p.command("scores --json")


def imports(p):
    with p.serving():
        save = p.api("POST imports", short_match(), note="match")["save"]
        for order in [("play", "2 2"), ("computer",), ("undo",), ("assist",), ("play", "0 2"), ("computer",)]:
            p.order(save, *order)
        for route in ["hint", "overlay", "games/0/review", "games/1/positions/1"]:
            p.api(f"GET saves/{save}/{route}")
        table = p.order(save, "play", "resign")
        for _ in range(64):
            if table["match"]["awaits_computer"]:
                table = p.order(save, "computer", pin=False)
        p.api(f"GET saves/{save}")
        p.api(f"GET saves/{save}/games/0/review")
        p.api(f"POST saves/{save}/export")
        p.command(f"export {save}")
        p.command(f"review {save} --json")

        record = json.loads((FIXTURES / "planet-1.json").read_text(encoding="utf-8"))
        p.api("POST imports", record, note="game")
        p.api("POST imports", {**record, "version": 999}, note="newer")
        p.api("POST imports", {**record, "actions": ["U", "?"]}, note="illegal")
        p.write("won.json", (FIXTURES / "battleship-1.json").read_text(encoding="utf-8"))
        p.command("import won.json")
        p.api("GET saves", mask=["title"])
    for line in ["saves --json", "scores --json", "export 9", "review 9 --json", "review 2 --json"]:
        p.command(line)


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
        p.pin(f"planet grade {name}", reply, ["rule", "reason", "part"])


PARTS = [pages, lobby, games, imports, commands, grade]
