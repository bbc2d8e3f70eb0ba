"""Which level an episode gets."""

import fogbound
import gymnasium
import numpy as np
import pytest
from common import IDS
from gymnasium.utils.env_checker import data_equivalence

both_kinds = pytest.mark.parametrize(
    "make", [lambda: fogbound.Env("battleship"), lambda: fogbound.VectorEnv("battleship", 3)]
)


def levels(env, seed=None):
    """Those of three episodes."""
    seen = []
    for each in [seed, None, None]:
        env.reset(seed=each)
        seen += env.level_seeds if isinstance(env, fogbound.VectorEnv) else [env.level_seed]
    return seen


def test_a_seed_keeps_its_levels():
    assert levels(fogbound.Env("battleship"), 7) == [
        14095323943061994099,
        17236010905523606670,
        201489438803661659,
    ]
    assert levels(fogbound.Env("planet", pool_size=20, pool_seed=5), 7) == [8, 8, 19]


@both_kinds
def test_an_unseeded_run_is_repeated_by_its_np_random_seed(make):
    env = make()
    first = levels(env)
    assert len(set(first)) == len(first)
    assert first == levels(env, env.np_random_seed) != levels(make())


@both_kinds
def test_a_generator_that_is_set_decides_the_levels(make):
    def levels_with(generator_seed):
        env.np_random = np.random.default_rng(generator_seed)
        return levels(env)

    env = make()
    assert levels_with(1) == levels_with(1) != levels_with(2)
    assert levels(env, 5) == levels(make(), 5)


def test_a_batch_takes_seeds_of_any_size():
    envs, single = fogbound.VectorEnv("battleship", 2), fogbound.Env("battleship")
    for seed in [2**64 - 1, 2**127, np.int64(2**63 - 1)]:
        envs.reset(seed=seed)
        single.reset(seed=int(seed) + 1)
        assert envs.level_seeds[1] == single.level_seed


@pytest.mark.parametrize("name", IDS)
def test_reset_chooses_a_level_in_the_pool_or_outside_it(name):
    env = gymnasium.make(name, pool_size=3)
    envs = gymnasium.make_vec(name, 3, pool_size=3, max_episode_steps=1)
    for seed in [2, 3, 2**64 - 1]:
        game = fogbound.Game(env.spec.kwargs["game"], seed=seed)
        env.reset(options={"level_seed": seed})
        while game.status == "playing":
            action = game.action_mask().argmax()
            game.apply(game.action_text(action))
            assert data_equivalence(env.step(action)[0], game.observation(env.spec.version), exact=True)
            if len(game.moves) == 30:
                break
        assert env.unwrapped.level_seed == seed
    envs.reset(options={"level_seed": 40})
    assert envs.level_seeds == [40, 41, 42]
    envs.reset(options={"level_seed": [9, None, 7]})
    assert envs.level_seeds[::2] == [9, 7] and envs.level_seeds[1] - 10**12 in range(3)
    for _ in range(2):
        envs.step([0, 0, 0])
    assert all(seed - 10**12 in range(3) for seed in envs.level_seeds)


def test_the_default_pool_is_far_from_the_manuals_seeds_and_a_lesson_keeps_its_id():
    assert min(levels(fogbound.VectorEnv("planet", 100))) >= 10**12
    env = fogbound.Env("planet", preset="lesson-1")
    env.reset()
    assert env.game().id == fogbound.Game("planet", "lesson-1").id


def test_a_lesson_is_the_same_on_every_seed():
    env = fogbound.Env("encounter", preset="lesson-3")
    walks = []
    for seed in range(5):
        env.reset(options={"level_seed": seed})
        walks.append([env.step(env.game().action_number("wait"))[0]["board"].tolist() for _ in range(3)])
    assert walks == [walks[0]] * 5


@both_kinds
def test_bad_choices_are_refused(make):
    for seed, error in [(-1, ValueError), (2**64, ValueError), ([1, 2], ValueError), (1.5, TypeError)]:
        with pytest.raises(error, match="seed"):
            make().reset(options={"level_seed": seed})
    with pytest.warns(UserWarning, match="level_seed"):
        make().reset(options={"level": 3})
