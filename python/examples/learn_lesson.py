"""Learns to time a goblin's patrol by tabular Q-learning, with NumPy alone."""

from collections import defaultdict
from typing import Any

import fogbound  # noqa: F401 (it registers the environments)
import gymnasium
import numpy as np
from numpy.typing import NDArray

PRESET = "lesson-4"
EPISODES = 4000
EXPLORATION, LEARNING_RATE, DISCOUNT = 0.2, 0.5, 0.95

env = gymnasium.make("fogbound/StrangePlanet-v1", preset=PRESET)
rng = np.random.default_rng(0)
# Hopeful starting values make it try each move.
values: dict[bytes, NDArray[np.float64]] = defaultdict(lambda: np.full(4, 0.5))


def situation(observation: dict[str, NDArray[Any]]) -> bytes:
    """The goblins' four planes, and the player's place and supplies."""
    return bytes(observation["board"][12:16].tobytes() + observation["status"].tobytes())


def play(is_learning: bool) -> bool:
    """Plays an episode, and tells whether it was won."""
    observation, info = env.reset()
    while True:
        here, legal = values[situation(observation)], np.flatnonzero(info["action_mask"])
        explores = is_learning and rng.random() < EXPLORATION
        action = rng.choice(legal if explores else legal[here[legal] == here[legal].max()])
        observation, reward, terminated, truncated, info = env.step(action)
        if is_learning:
            ahead = 0 if terminated else values[situation(observation)][info["action_mask"] == 1].max()
            here[action] += LEARNING_RATE * (float(reward) + DISCOUNT * ahead - here[action])
        if terminated or truncated:
            return float(reward) > 0


def win_rate() -> float:
    return sum(play(is_learning=False) for _ in range(200)) / 200


print(f"Win rate on {PRESET} before: {win_rate():.0%}")
for _ in range(EPISODES):
    play(is_learning=True)
print(f"Win rate on {PRESET} after: {win_rate():.0%}")
