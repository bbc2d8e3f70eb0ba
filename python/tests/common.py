import os
import subprocess

import fogbound
import numpy as np
import pytest

TITLES = ["StrangePlanet", "Battleship", "Encounter"]
IDS = [f"fogbound/{title}-v{version}" for version in (0, 1) for title in TITLES]
PRESETS = [
    (game, preset) for game in ["planet", "battleship", "encounter"] for preset in fogbound.presets(game)
]

needs_program = pytest.mark.skipif("FOGBOUND" not in os.environ, reason="FOGBOUND names the program")


def run_program(*arguments, input=None):
    return subprocess.check_output([os.environ["FOGBOUND"], *arguments], text=True, input=input)


def random_actions(envs, steps):
    return np.random.default_rng(0).integers(envs.single_action_space.n, size=(steps, envs.num_envs))


def random_legal(rng, masks):
    return (masks * rng.random(masks.shape)).argmax(axis=-1)


def ship_text(number, level):
    way, square = divmod(number, level["rows"] * level["cols"])
    return "{} {} {}".format(*divmod(square, level["cols"]), " hv"[way])


def winners_attacks(duel):
    return len(duel.position(duel.winner)["view"]["shots"])
