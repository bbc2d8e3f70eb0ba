import copy
import pickle
from itertools import combinations

import fogbound
import gymnasium
import numpy as np
import pytest
from common import IDS, PRESETS, random_actions
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

SMALL = {"pool_size": 6, "max_episode_steps": 300}


@pytest.mark.parametrize("name", IDS)
def test_it_passes_gymnasiums_checks(name):
    check_env(gymnasium.make(name, render_mode="ansi", pool_size=6).unwrapped)


@pytest.mark.parametrize("name", IDS)
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, "SameStep"])
@pytest.mark.parametrize("options", [SMALL, {"pool_size": 6, "max_episode_steps": 30}])
def test_the_native_batch_equals_gymnasiums_own_on_any_number_of_threads(name, mode, options):
    plain = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **options)
    natives = [gymnasium.make_vec(name, 5, threads=each, autoreset_mode=mode, **options) for each in (1, 3)]
    assert isinstance(natives[0], fogbound.VectorEnv)
    assert natives[0].metadata["autoreset_mode"] == plain.metadata["autoreset_mode"]
    expected, endings = plain.reset(seed=7), 0
    assert all(data_equivalence(native.reset(seed=7), expected, exact=True) for native in natives)
    for actions in random_actions(plain, 700):
        expected = plain.step(actions)
        assert all(data_equivalence(native.step(actions), expected, exact=True) for native in natives)
        assert expected[0] in natives[0].observation_space
        assert np.array_equal(natives[0].action_masks(), plain.call("action_masks"))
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
            assert data_equivalence(observation, game.observation(env.spec.version), exact=True)
            assert env.render() == str(game) and env.unwrapped.game().moves == game.moves
            assert (reward, terminated) == (
                -1 if game.game == "battleship" else expected,
                game.status != "playing",
            )
            assert ("outcome" in info) == ("score" in info) == terminated
            if terminated:
                assert info["outcome"] == game.status
                assert info["score"] == (game.score() or {"merit": -np.inf})["merit"]
                assert not info["action_mask"].any()
                break


def test_each_seed_of_houses_has_its_own_house():
    env = fogbound.Env("encounter", preset="houses")
    for seed in range(40):
        observation, _ = env.reset(options={"level_seed": seed})
        assert env.unwrapped.game().level() == fogbound.Game("encounter", preset="houses", seed=seed).level()
        assert observation in env.observation_space


def test_observations_hold_no_secret():
    for name in ["planet", "battleship", "encounter"]:
        game = fogbound.Game(name, seed=1)
        game.apply(game.legal()[0])
        assert data_equivalence(game.observation(), game.resample(9).observation(), exact=True)


def test_the_planes_of_strange_planet(tmp_path):
    (tmp_path / "map.txt").write_text("2 3 9 3 1 1 1\nPPS\nPPM\n0 0 RL\n1 1\n1 2 5")
    env = gymnasium.make(IDS[0], file=tmp_path / "map.txt", max_episode_steps=1)
    observation, info = env.reset()
    assert observation["board"].tolist() == [
        [[0, 0, 1], [0, 0, 7]],
        [[1, 0, 0], [3, 0, 0]],
        [[4, 0, 0], [0, 0, 0]],
    ]
    assert (observation["status"].tolist(), info["action_mask"].tolist()) == ([1, 0, 9, 3], [1, 0, 0, 1])
    assert env.step(1)[1:4] == (-0.01, False, True)
    while not env.step(env.unwrapped.hint()[0])[2]:
        pass
    with pytest.raises(ValueError, match="call reset"):
        env.step(0)


def test_the_one_hot_planes_of_strange_planet(tmp_path):
    (tmp_path / "map.txt").write_text("2 3 9 3 1 1 1\nPPS\nPPM\n0 0 RL\n1 1\n1 2 5")
    env = gymnasium.make("fogbound/StrangePlanet-v1", file=tmp_path / "map.txt")
    board = env.reset()[0]["board"]
    swamp, slow_volcano, trodden, one_trap_near, goblin_going_right, player = 0, 5, 6, 8, 15, 16
    assert board.shape == (17, 2, 3) and np.argwhere(board).tolist() == [
        [swamp, 0, 2],
        [slow_volcano, 1, 2],
        [trodden, 0, 0],
        [one_trap_near, 1, 0],
        [goblin_going_right, 0, 0],
        [player, 1, 0],
    ]
    assert env.observation_space["status"].high.tolist() == [1, 2, 9, 3]


def plain_planes(game, observation):
    board, status = observation["board"], observation["status"]
    if game == "encounter":
        return board
    if game == "battleship":
        return [board[0] == code for code in range(3 + len(status))]
    terrain, knowledge, goblins = np.minimum(board, 6)
    player = np.zeros_like(terrain)
    player[int(status[0]), int(status[1])] = 1
    codes = [(terrain, 6), (knowledge, 6), (goblins, 4)]
    return [*(layer == code for layer, most in codes for code in range(1, most + 1)), player]


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_version_1_is_version_0_in_planes_and_keeps_within_its_bounds(game, preset):
    old, new = (fogbound.VectorEnv(game, 8, version=each, preset=preset, pool_size=16) for each in (0, 1))
    assert old.reset(seed=0) and new.reset(seed=0)[0] in new.observation_space
    for actions in random_actions(old, 150):
        (codes, *rest), (planes, *same) = old.step(actions), new.step(actions)
        assert planes in new.observation_space
        assert data_equivalence([codes["status"], rest], [planes["status"], same], exact=True)
        last = {name: part[-1] for name, part in codes.items()}
        assert np.array_equal(planes["board"][-1], plain_planes(game, last))


@pytest.mark.parametrize(
    ("name", "shape", "board_high", "status_high"),
    [
        ("StrangePlanet-v0", (3, 9, 10), 255, [1024, 1024, 1e6, 1e6]),
        ("Battleship-v0", (1, 10, 10), 7, [5, 4, 3, 3, 2]),
        ("Encounter-v0", (1, 7, 6), 1, [2e6] * 10 + [30]),
        ("StrangePlanet-v1", (17, 9, 10), 1, [8, 9, 180, 3]),
        ("Battleship-v1", (8, 10, 10), 1, [5, 4, 3, 3, 2]),
        ("Encounter-v1", (1, 7, 6), 1, [250] * 10 + [30]),
    ],
)
@pytest.mark.parametrize("pool_seed", [0, 1000])
def test_the_spaces_never_change(name, shape, board_high, status_high, pool_seed):
    space = gymnasium.make(f"fogbound/{name}", pool_size=2, pool_seed=pool_seed).observation_space
    assert space["board"] == gymnasium.spaces.Box(0, board_high, shape, np.uint8)
    assert space["status"] == gymnasium.spaces.Box(0, np.array(status_high, np.float32))


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({}, 1000),
        ({"max_episode_steps": 50}, 50),
        ({"max_episode_steps": 2000}, 2000),
        ({"max_episode_steps": -1}, None),
    ],
)
@pytest.mark.parametrize("name", ["fogbound/Battleship-v0", "fogbound/Battleship-v1"])
def test_an_episode_is_truncated_where_it_was_asked_to_be(name, options, steps):
    def truncation(env, action):
        env.reset()
        return next((step for step in range(1, 2100) if np.any(env.step(action)[3])), None)

    env = gymnasium.make(name, **options)
    assert truncation(env, 0) == truncation(copy.deepcopy(env), 0) == steps
    assert steps is None or truncation(gymnasium.make(env.spec), 0) == steps
    for mode in ["vector_entry_point", "sync"]:
        assert truncation(gymnasium.make_vec(name, 1, mode, **options), [0]) == steps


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
        {"version": 2},
        {"max_episode_steps": 0},
        {"autoreset_mode": AutoresetMode.DISABLED},
    ]:
        with pytest.raises(ValueError):
            fogbound.VectorEnv("battleship", **options)
    envs = fogbound.VectorEnv("battleship", 2)
    for act in [lambda: envs.step([0, 0]), envs.action_masks, envs.hint, envs.record]:
        with pytest.raises(ValueError, match="reset"):
            act()
    envs.reset()
    for actions in [[0], [0, 100], [-1, 0], [[0, 0]]]:
        with pytest.raises(ValueError, match="action"):
            envs.step(actions)
    with pytest.raises(TypeError):
        envs.step([0.5, 1.5])
