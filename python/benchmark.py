"""Steps in a second of CPU time, beside the nearest peers. It needs `pip install "./python[benchmark]"`."""

import os
import statistics
import time
import warnings
from collections.abc import Callable
from typing import Any

import envpool
import fogbound  # noqa: F401 (so does this)
import gymnasium
import minigrid  # noqa: F401 (it registers its environments)
import numpy as np

PEER = "MiniGrid-Dynamic-Obstacles-8x8-v0"
OURS = [
    f"fogbound/{title}-v{version}"
    for version in (0, 1)
    for title in ("StrangePlanet", "Battleship", "Encounter")
]
BATCH, CALLS, ROUNDS = 256, 2000, 7


def alone(env: Any) -> Callable[[], int]:
    actions = np.random.default_rng(0).integers(env.action_space.n, size=CALLS).tolist()
    env.reset(seed=0)

    def run() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return CALLS

    return run


def batched(envs: Any, choices: int, calls: int) -> Callable[[], int]:
    actions = np.random.default_rng(0).integers(choices, size=(calls, BATCH))
    envs.reset()

    def run() -> int:
        for batch in actions:
            envs.step(batch)
        return actions.size

    return run


def compare(runs: dict[str, Callable[[], int]]) -> None:
    """The first is the baseline. They take turns, so that a busy moment slows them all."""
    rates: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(ROUNDS):
        for name, run in runs.items():
            start = time.process_time()
            rates[name].append(run() / (time.process_time() - start))
    medians = {name: statistics.median(each) for name, each in rates.items()}
    for name, rate in medians.items():
        print(f"  {name:45}{rate:13,.0f} steps/s{rate / next(iter(medians.values())):8.1f}x")


warnings.filterwarnings("ignore", ".*-v0 is out of date")
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
print("Alone")
compare({name: alone(gymnasium.make(name)) for name in [PEER, *OURS]})
print(f"In a batch of {BATCH}")
pool = envpool.make_gymnasium(PEER, num_envs=BATCH, num_threads=1)
ours: dict[str, Any] = {name: gymnasium.make_vec(name, BATCH) for name in OURS}
runs = {name: batched(envs, envs.single_action_space.n, CALLS) for name, envs in ours.items()}
compare({f"envpool's {PEER}": batched(pool, pool.action_space.n, CALLS // 20), **runs})
