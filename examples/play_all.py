"""Plays each game to its end with random moves, through the bot protocol alone.

Usage: python3 examples/play_all.py [PATH_TO_FOGBOUND]
"""

import json
import random
import subprocess
import sys


def play(fogbound: str, game: str, seed: int) -> str:
    """Plays one game, and says how it ended."""
    chance = random.Random(seed)
    command = [fogbound, "bot", game, "--seed", str(seed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as bot:
        assert bot.stdin and bot.stdout
        for moves, line in enumerate(bot.stdout):
            answer = json.loads(line)
            if answer["status"] != "playing":
                return f"{answer['id']} {answer['status']} after {moves} moves"
            print(chance.choice(answer["legal"]), file=bot.stdin, flush=True)
    raise RuntimeError(f"{game} stopped before its end")


if __name__ == "__main__":
    for name in ("planet", "battleship", "encounter"):
        print(play(sys.argv[1] if len(sys.argv) > 1 else "fogbound", name, seed=1))
