"""The shaped reward, mixes of presets, and the example that learns from them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import fogbound
import numpy as np
import pytest
from common import random_actions
from fogbound import Game, Position
from gymnasium.utils.env_checker import data_equivalence

MIX = ["easy", "lesson-5", "hard"]


def test_shaping_follows_the_way_and_the_hp_and_not_a_hidden_trap(tmp_path):
    def rewards(trap):
        (tmp_path / "map.txt").write_text(f"1 5 20 2 0 1 0\nPSPPP\n0 {trap}")
        env = fogbound.Env("planet", file=tmp_path / "map.txt", shaped=True)
        env.reset()
        return [env.step("UDLR".index(move))[1] for move in "RLURRRR"]

    assert rewards(3) == pytest.approx(
        [1 / 6, -1 / 6, -0.01, 1 / 6, 2 / 6, 1 / 6 - 1 / 2, 1 - (1 / 2 - 2 / 6)]
    )
    assert rewards(2)[:4] == rewards(3)[:4]


def test_shaping_adds_the_same_to_every_episode_of_a_level():
    plain, shaped = (
        fogbound.VectorEnv("planet", 8, preset=MIX, pool_size=3, shaped=each) for each in (False, True)
    )
    assert data_equivalence(plain.reset(seed=0), shaped.reset(seed=0), exact=True)
    added, totals = np.zeros(8), {}
    for actions in random_actions(plain, 400):
        (seen, reward, ended, *rest), (same, more, *others) = plain.step(actions), shaped.step(actions)
        assert data_equivalence([seen, ended, *rest], [same, *others], exact=True)
        added += more - reward
        for index in np.flatnonzero(ended):
            totals.setdefault(plain.level_seeds[index], []).append(added[index])
        added[ended] = 0
    assert len(totals) == 3
    assert all(len(each) > 5 and np.ptp(each) < 1e-9 for each in totals.values())


@pytest.mark.parametrize("version", [0, 1])
def test_a_mix_plays_each_presets_level_on_the_largest_board(version):
    env = fogbound.Env("planet", version=version, preset=MIX, pool_size=3, render_mode="rgb_array")
    rng, frames = np.random.default_rng(0), set()
    for seed in range(12):
        observation, info = env.reset(options={"level_seed": seed})
        game = Game("planet", MIX[seed % 3], seed)
        while game.status == "playing":
            expected = Position(game.position())
            assert data_equivalence(observation, expected.observation(version, (12, 14)), exact=True)
            assert np.array_equal(info["action_mask"], expected.action_mask())
            assert observation in env.observation_space
            game.apply(rng.choice(game.legal()))
            observation, _, _, _, info = env.step(game.action_number(game.moves[-1]))
        assert (env.game().id, info["outcome"]) == (game.id, game.status)
        frames.add(env.render().shape)
    assert len(frames) == 1


def test_other_games_mix_presets_of_one_size():
    env = fogbound.Env("battleship", preset=["standard", "apart"])
    for seed, preset in enumerate(["standard", "apart"]):
        env.reset(options={"level_seed": seed})
        assert env.game().id == f"battleship:{preset}:{seed}"
    for cause, options in [
        ("cannot be mixed", {"preset": ["standard", "small"]}),
        ("empty", {"preset": []}),
        ("at most 100", {"preset": ["small"] * 101}),
        ("only Strange Planet", {"shaped": True}),
    ]:
        with pytest.raises(ValueError, match=cause):
            fogbound.Env("battleship", **options)
    with pytest.raises(ValueError, match="12x14"):
        Position(Game("planet", "hard", 0).position()).observation(1, (9, 10))


def test_the_example_learns_levels_that_it_has_not_seen():
    example = Path(__file__).parents[1] / "examples" / "learn_planet.py"
    command = [sys.executable, example, "--steps", "150000", "--levels", "150", "--games", "50"]
    # NumPy's threads only hinder each other on a busy machine.
    printed = subprocess.check_output(command, text=True, env={**os.environ, "OMP_NUM_THREADS": "1"})
    before, after = (float(rate) for rate in re.findall(r"easy ([\d.]+)%", printed))
    assert before < 15 and after > 60
