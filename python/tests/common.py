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


def run_program(*arguments):
    return subprocess.check_output([os.environ["FOGBOUND"], *arguments], text=True)


def random_actions(envs, steps):
    return np.random.default_rng(0).integers(envs.single_action_space.n, size=(steps, envs.num_envs))
