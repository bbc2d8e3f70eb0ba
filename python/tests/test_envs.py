import pickle
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import fogbound
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

IDS = [f"fogbound/{title}-v0" for title in ("StrangePlanet", "Battleship", "Encounter")]
SMALL = {"pool_size": 6, "max_steps": 300}


def random_actions(envs, steps):
    return np.random.default_rng(0).integers(envs.single_action_space.n, size=(steps, envs.num_envs))


@pytest.mark.parametrize("name", IDS)
def test_it_passes_gymnasiums_checks(name):
    check_env(gymnasium.make(name, render_mode="ansi", pool_size=6).unwrapped)


@pytest.mark.parametrize("name", IDS)
def test_the_native_batch_equals_gymnasiums_own_on_any_number_of_threads(name):
    plain = gymnasium.make_vec(name, 5, "sync", **SMALL)
    natives = [gymnasium.make_vec(name, 5, threads=threads, **SMALL) for threads in (1, 3)]
    assert isinstance(natives[0], fogbound.VectorEnv)
    assert natives[0].metadata["autoreset_mode"] == plain.metadata["autoreset_mode"]
    expected, endings = plain.reset(seed=7), 0
    assert all(data_equivalence(native.reset(seed=7), expected, exact=True) for native in natives)
    for actions in random_actions(plain, 700):
        expected = plain.step(actions)
        assert all(data_equivalence(native.step(actions), expected, exact=True) for native in natives)
        assert expected[0] in natives[0].observation_space
        endings += np.sum(expected[2] | expected[3])
    assert endings >= 10


def text_of(game, number):
    if game.game == "planet":
        return "UDLR"[number]
    if game.game == "battleship":
        return "{} {}".format(*divmod(number, 10))
    areas = [area["name"] for area in game.level()["areas"]]
    if number <= len(areas):
        return [*(f"go {area}" for area in areas), "wait"][number]
    chosen = [*combinations(range(5), 1), *combinations(range(5), 2), range(5)][number - len(areas) - 1]
    part, spare = divmod(round(100 * sum(game.view()["player"]["qualities"].values())), len(chosen))
    return "set " + " ".join(
        str((part * (each in chosen) + spare * (each == chosen[0])) / 100) for each in range(5)
    )


@pytest.mark.parametrize("name", IDS)
def test_an_episode_is_the_game_of_its_seed_with_the_documented_rewards(name):
    env = gymnasium.make(name, pool_size=30, pool_seed=100, render_mode="ansi")
    env.action_space.seed(0)
    for episode in range(30):
        observation, info = env.reset(seed=episode)
        assert 100 <= env.unwrapped.level_seed < 130
        game = fogbound.Game(env.spec.kwargs["game"], seed=env.unwrapped.level_seed)
        for _ in range(400):
            action = int(env.action_space.sample())
            try:
                game.apply(text_of(game, action))
                expected = {"playing": 0, "won": 1, "lost": -1}[game.status]
            except fogbound.IllegalAction:
                expected = -0.01
            assert info["action_mask"][action] == (expected != -0.01)
            observation, reward, terminated, _, info = env.step(action)
            assert data_equivalence(observation, game.observation(), exact=True) and env.render() == str(game)
            assert (reward, terminated) == (
                -1 if game.game == "battleship" else expected,
                game.status != "playing",
            )
            if terminated:
                assert not info["action_mask"].any()
                break


def test_observations_hold_no_secret():
    for name in ["planet", "battleship", "encounter"]:
        game = fogbound.Game(name, seed=1)
        game.apply(game.legal()[0])
        assert data_equivalence(game.observation(), game.resample(9).observation(), exact=True)


def test_the_planes_of_strange_planet(tmp_path):
    (tmp_path / "map.txt").write_text("2 3 9 3 1 1 1\nPPS\nPPM\n0 0 RL\n1 1\n1 2 5")
    env = gymnasium.make(IDS[0], file=tmp_path / "map.txt", max_steps=1)
    observation, info = env.reset()
    assert observation["board"].tolist() == [
        [[0, 0, 1], [0, 0, 7]],
        [[1, 0, 0], [3, 0, 0]],
        [[4, 0, 0], [0, 0, 0]],
    ]
    assert (observation["status"].tolist(), info["action_mask"].tolist()) == ([1, 0, 9, 3], [1, 0, 0, 1])
    assert env.step(1)[1:4] == (-0.01, False, True)
    with pytest.raises(ValueError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("name", IDS)
def test_environments_pickle_in_mid_episode(name):
    envs, env = gymnasium.make_vec(name, 4, **SMALL), gymnasium.make(name, **SMALL)
    envs.reset(seed=1)
    for actions in random_actions(envs, 60):
        thawed = pickle.loads(pickle.dumps(envs))
        assert data_equivalence(thawed.step(actions), envs.step(actions), exact=True)
    env.reset(seed=1)
    env.step(0)
    thawed = pickle.loads(pickle.dumps(env))
    assert data_equivalence((thawed.step(3), thawed.reset()), (env.step(3), env.reset()), exact=True)


def test_bad_options_and_actions_raise():
    for options in [
        {"preset": "huge"},
        {"pool_size": 0},
        {"threads": 0},
        {"render_mode": "human"},
        {"num_envs": 1 << 40},
    ]:
        with pytest.raises(ValueError):
            fogbound.VectorEnv("battleship", **options)
    envs = fogbound.VectorEnv("battleship", 2)
    with pytest.raises(ValueError, match="reset"):
        envs.step([0, 0])
    envs.reset()
    for actions in [[0], [0, 100], [-1, 0], [[0, 0]]]:
        with pytest.raises(ValueError, match="action"):
            envs.step(actions)
    with pytest.raises(TypeError):
        envs.step([0.5, 1.5])


def test_the_example_learns(tmp_path):
    example = Path(__file__).parents[1] / "examples" / "learn_lesson.py"
    printed = subprocess.check_output([sys.executable, example], cwd=tmp_path, text=True)
    before, after = (int(line.split()[-1].rstrip("%")) for line in printed.splitlines())
    assert before < 30 and after > 90
