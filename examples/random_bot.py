"""A bot for `fogbound eval` that plays any game at random. Start yours from it.

Usage: fogbound eval battleship --games 20 --seed 1 -- python3 examples/random_bot.py
"""

import json
import random
import sys

chance = random.Random(0)
for line in sys.stdin:
    answer = json.loads(line)
    if answer["status"] == "playing":
        print(chance.choice(answer["legal"]), flush=True)
