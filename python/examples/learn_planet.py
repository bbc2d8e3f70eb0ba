"""Learns Strange Planet with NumPy alone, and prints its win rates on levels that it has never seen.

python learn_planet.py
python learn_planet.py --plain
"""

import argparse
import time
from typing import Any

import fogbound  # noqa: F401 (it registers the environments)
import gymnasium
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

ID = "fogbound/StrangePlanet-v1"
PRESETS = ["easy", "normal", "hard"]
ENVIRONMENTS = 256
# The policy sees so many cells in each direction.
SIGHT = 2
HIDDEN, ACTIONS = 64, 4
LEARNING_RATE, DISCOUNT, CURIOSITY = 2e-3, 0.97, 0.01
MOUNTAINS = 1

Array = NDArray[Any]


def features(observations: dict[str, Array]) -> Array:
    """The cells around the player, so that what is learnt in one place holds in all, and the status."""
    board, status = observations["board"], observations["status"]
    count, planes, rows, cols = board.shape
    padded = np.zeros((count, planes, rows + 2 * SIGHT, cols + 2 * SIGHT), np.uint8)
    padded[:, MOUNTAINS] = 1
    padded[:, :, SIGHT:-SIGHT, SIGHT:-SIGHT] = board
    windows = sliding_window_view(padded, (2 * SIGHT + 1, 2 * SIGHT + 1), axis=(2, 3))
    near = windows[np.arange(count), :, status[:, 0].astype(int), status[:, 1].astype(int)]
    return np.hstack([near.reshape(count, -1), status / np.array([rows, cols, 30, 3], np.float32)])


class Network:
    """An actor and a critic that share one hidden layer, trained by Adam."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        self.rng = rng
        first = rng.normal(0, 0.1, (inputs, HIDDEN)).astype(np.float32)
        # The outputs are a preference for each action, and then the position's value.
        self.weights = [first, np.zeros((HIDDEN, ACTIONS + 1), np.float32)]
        self.means = [np.zeros_like(layer) for layer in self.weights]
        self.squares = [np.zeros_like(layer) for layer in self.weights]

    def think(self, seen: Array, masks: Array) -> tuple[Array, Array, Array]:
        """The hidden layer, each action's chance, and the values."""
        hidden = np.maximum(seen @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        preferences = np.where(masks, outputs[:, :ACTIONS], -1e9)
        odds = np.exp(preferences - preferences.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, ACTIONS]

    def draw(self, chances: Array) -> Array:
        return np.asarray((chances / self.rng.exponential(size=chances.shape)).argmax(axis=1))

    def improve(self, seen: Array, hidden: Array, wanted: Array, rate: float) -> None:
        """Moves the outputs in the direction that is `wanted`."""
        gradients = [seen.T @ ((wanted @ self.weights[1].T) * (hidden > 0)), hidden.T @ wanted]
        for layer, mean, square, gradient in zip(
            self.weights, self.means, self.squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer += rate * mean / (np.sqrt(square) + 1e-3)


def train(network: Network, envs: Any, steps: int, seed: int) -> None:
    observations, info = envs.reset(seed=seed)
    seen = features(observations)
    is_playing = np.ones(ENVIRONMENTS, np.bool_)
    for step in range(0, steps, ENVIRONMENTS):
        hidden, chances, values = network.think(seen, info["action_mask"])
        actions = network.draw(chances)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        next_seen = features(observations)
        ahead = network.think(next_seen, info["action_mask"])[2]
        surprise = (rewards + DISCOUNT * ahead * ~terminated - values)[:, None]

        logs = np.log(chances + 1e-9)
        more_variety = chances * ((chances * logs).sum(axis=1, keepdims=True) - logs)
        better_actions = surprise * (np.eye(ACTIONS)[actions] - chances)
        # The step after an episode's end only starts the next one, and teaches nothing.
        wanted = np.hstack([better_actions + CURIOSITY * more_variety, surprise]) * is_playing[:, None]
        network.improve(seen, hidden, wanted.astype(np.float32), LEARNING_RATE * (1 - step / steps))
        seen, is_playing = next_seen, ~(terminated | truncated)


def win_rates(network: Network, games: int) -> str:
    """On the seeds from 0, which take the presets in turn. The training pool lies far from those."""
    count = games * len(PRESETS)
    envs = gymnasium.make_vec(ID, count, preset=PRESETS, pool_seed=0, pool_size=count)
    observations, info = envs.reset(options={"level_seed": 0})
    is_playing, has_won = np.ones(count, np.bool_), np.zeros(count, np.bool_)
    while is_playing.any():
        chances = network.think(features(observations), info["action_mask"])[1]
        observations, _, terminated, truncated, info = envs.step(network.draw(chances))
        if "outcome" in info:
            has_won |= is_playing & (info["outcome"] == "won")
        is_playing &= ~(terminated | truncated)
    rates = has_won.reshape(games, len(PRESETS)).mean(axis=0)
    return ", ".join(f"{preset} {rate:.1%}" for preset, rate in zip(PRESETS, rates, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--plain", action="store_true", help="learn without the shaped reward")
    parser.add_argument("--steps", type=int, default=2_000_000, help="how long to train")
    parser.add_argument("--levels", type=int, default=3000, help="how many levels to train on")
    parser.add_argument("--games", type=int, default=500, help="how many games of each preset measure it")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    envs = gymnasium.make_vec(
        ID, ENVIRONMENTS, preset=PRESETS, pool_size=options.levels, shaped=not options.plain
    )
    network = Network(features(envs.reset()[0]).shape[1], np.random.default_rng(options.seed))
    print(f"Before: {win_rates(network, options.games)}", flush=True)
    train(network, envs, options.steps, options.seed)
    print(f"After: {win_rates(network, options.games)}")
    print(f"CPU time: {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
