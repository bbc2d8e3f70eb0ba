"""Steps in a second of CPU time, beside the nearest peers. It needs `pip install "./python[benchmark]"`."""

import os
import statistics
import time
import warnings
from collections.abc import Callable
from typing import Any

import envpool
import fogbound.duel
import gymnasium
import minigrid  # noqa: F401 (it registers its environments)
import numpy as np

PEER = "MiniGrid-Dynamic-Obstacles-8x8-v0"
OURS = [
    f"fogbound/{title}-v{version}"
    for version in (0, 1)
    for title in ("StrangePlanet", "Battleship", "Encounter")
]
SOLO, DUEL = "fogbound/Battleship-v1", "fogbound/Duel-v1"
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


def in_turns(env: Any) -> Callable[[], int]:
    """PettingZoo's loop. An illegal action would end a duel, so each agent tries each square once."""
    rng = np.random.default_rng(0)
    actions = env.action_space("player_0").n
    orders = [{agent: rng.permutation(actions).tolist() for agent in env.possible_agents} for _ in range(12)]

    def run() -> int:
        steps = 0
        for order in orders:
            env.reset()
            untried = {agent: iter(numbers) for agent, numbers in order.items()}
            for agent in env.agent_iter():
                terminated = env.last()[2]
                env.step(None if terminated else next(untried[agent]))
                steps += not terminated
        return steps

    env.reset(seed=0)
    return run


def legal_batches(envs: Any, calls: int) -> Callable[[], int]:
    """Random legal actions, drawn in a first run from the same seed."""
    rng = np.random.default_rng(0)
    actions, info = [], envs.reset(seed=0)[1]
    for _ in range(calls):
        actions.append((info["action_mask"] * rng.random(info["action_mask"].shape)).argmax(axis=1))
        info = envs.step(actions[-1])[4]

    def run() -> int:
        envs.reset(seed=0)
        for batch in actions:
            envs.step(batch)
        return calls * BATCH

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
        print(f"  {name:45}{rate:13,.0f} steps/s{rate / next(iter(medians.values())):8.2f}x")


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
print("The duel alone")
duels = {f"{DUEL} against {name}": alone(gymnasium.make(DUEL, opponent=name)) for name in ("self", "hunt")}
compare({SOLO: alone(gymnasium.make(SOLO)), "fogbound.duel.env": in_turns(fogbound.duel.env()), **duels})
print(f"The duel in a batch of {BATCH}, with legal actions")
batches = {
    SOLO: (gymnasium.make_vec(SOLO, BATCH), 600),
    f"{DUEL} against self": (gymnasium.make_vec(DUEL, BATCH, opponent="self"), 600),
    f"{DUEL} against self, placing": (gymnasium.make_vec(DUEL, BATCH, opponent="self", placing=True), 600),
    f"{DUEL} against hunt": (gymnasium.make_vec(DUEL, BATCH), 200),
}
compare({name: legal_batches(envs, calls) for name, (envs, calls) in batches.items()})
