"""Threads, forks, signals and copies. A time limit here only ends a test that hangs."""

import copy
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import fogbound
import pytest
from gymnasium.utils.env_checker import data_equivalence

FORK = """
import os, signal, fogbound
envs, unused = (fogbound.VectorEnv("encounter", 8, threads=3) for _ in range(2))
envs.reset(seed=0)
envs.step([6] * 8)
child = os.fork()
signal.alarm(100)
if child:
    os.waitpid(child, 0)
del unused
fogbound.Env("planet", pool_size=4)
print([envs.step([6] * 8)[0]["board"].tolist() for _ in range(5)], flush=True)
"""

INTERRUPT = """
import signal, fogbound
signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    fogbound.Env("planet", preset="hard", pool_size=1_000_000)  # Hours of work.
except KeyboardInterrupt:
    print("interrupted")
"""

unix_only = pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs Unix")


def printed_by(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120).splitlines()


@unix_only
def test_a_forked_child_steps_a_threaded_batch_as_its_parent_does():
    child, parent = printed_by(FORK)
    assert child == parent


@unix_only
def test_ctrl_c_stops_the_making_of_a_pool():
    assert printed_by(INTERRUPT) == ["interrupted"]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_shares_the_pool_and_goes_its_own_way(duplicate, monkeypatch):
    env = fogbound.Env("planet", pool_size=5)
    env.reset(seed=0)
    action, _ = env.hint()
    monkeypatch.setattr("fogbound._episodes.Pool", lambda *_: pytest.fail("a pool was made again"))
    other = duplicate(env)
    fogbound.VectorEnv("planet", 2, version=1, pool_size=5)
    stepped = other.step(action)
    assert (len(other.game().moves), env.game().moves) == (1, [])
    assert data_equivalence(env.step(action), stepped, exact=True)


def test_threads_share_a_game():
    game = fogbound.Game("battleship", seed=0)

    def attack(row):
        for col in range(4):
            game.hint(), game.odds(), game.hint_number(), game.resample(col), pickle.dumps(game), repr(game)
            game.apply(f"{row} {col}")

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(attack, range(4)))
    assert sorted(game.moves) == [f"{row} {col}" for row in range(4) for col in range(4)]


def test_threads_share_a_batch():
    envs = fogbound.VectorEnv("battleship", 2000)
    envs.reset(seed=0)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda square: (envs.step([square] * 2000), envs.level_seeds), range(16)))
    assert (envs.action_masks() == [False] * 16 + [True] * 84).all()
