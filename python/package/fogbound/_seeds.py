"""Where each episode's chance comes from."""

import operator
from typing import Any

import gymnasium
import numpy as np

# Gymnasium's own seeds have 128 bits, and ours have 64.
SEED_LIMIT = 1 << 64

# An environment's seed, and the number of an episode. Together they settle its level.
Stream = tuple[int, int]


def next_streams(seeds: list[int | None], last: list[Stream], owner: Any) -> list[Stream]:
    """With no seed, an environment goes on from its `last` episode, or from its `owner`'s `np_random`."""
    streams = []
    for index, seed in enumerate(seeds):
        if seed is not None:
            streams.append((seed % SEED_LIMIT, 0))
        elif owner.np_random_seed == -1:  # Gymnasium's mark of a generator that the user has set.
            streams.append((draw_seed(owner.np_random), 0))
        elif last:
            streams.append((last[index][0], last[index][1] + 1))
        else:
            streams.append(((owner.np_random_seed + index) % SEED_LIMIT, 0))
    return streams


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(SEED_LIMIT, dtype=np.uint64))


def one_each(name: str, seeds: Any, count: int) -> list[int | None]:
    """A seed or `None` for each environment, from a list of them, or from n for n, n + 1 and so on."""
    if seeds is None:
        return [None] * count
    if isinstance(seeds, int | np.integer):
        seeds = range(int(seeds), int(seeds) + count)
    try:
        each = [None if seed is None else operator.index(seed) for seed in seeds]
    except TypeError:
        raise TypeError(f"{name} must be a whole number or a list of them, not {seeds!r}") from None
    if len(each) != count:
        raise ValueError(f"there are {len(each)} seeds for {count} environments")
    if any(seed is not None and seed < 0 for seed in each):
        raise ValueError(f"{name} cannot be negative")
    return each


def level_seeds(options: dict[str, Any], count: int) -> list[int | None]:
    """The levels that the options of `reset` choose."""
    for name in options.keys() - {"level_seed"}:
        gymnasium.logger.warn("reset ignores the option %r; its only option is 'level_seed'", name)
    each = one_each("level_seed", options.get("level_seed"), count)
    if any(seed is not None and seed >= SEED_LIMIT for seed in each):
        raise ValueError(f"level_seed must be at most {SEED_LIMIT - 1}")
    return each
