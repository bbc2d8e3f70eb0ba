"""Evaluates a Battleship bot over ranges of seeds with Ray. It needs `pip install "./python[ray]"`."""

import argparse
import os
import statistics

import fogbound
import numpy as np

GAMES_PER_TASK = 25


def attacks_to_win(seed: int) -> int:
    """The bot: it attacks the open square that is likeliest to hold a ship."""
    game = fogbound.Game("battleship", "small", seed)
    while game.status == "playing":
        chances = np.where(game.observation()["board"][0] == 0, game.odds(), -1)
        row, col = np.unravel_index(chances.argmax(), chances.shape)
        game.apply(f"{row} {col}")
    return len(game.moves)


def evaluate(seeds: range) -> list[int]:
    return [attacks_to_win(seed) for seed in seeds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--address", help="an existing cluster; by default, one is started on 127.0.0.1")
    options = parser.parse_args()

    # Ray reads these when it is imported.
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if not options.address:
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    import ray

    if options.address:
        ray.init(options.address)
    else:
        ray.init("local", include_dashboard=False, _node_ip_address="127.0.0.1")
    seeds, task = range(options.games), ray.remote(evaluate)
    tasks = [task.remote(seeds[first : first + GAMES_PER_TASK]) for first in seeds[::GAMES_PER_TASK]]
    attacks = [count for counts in ray.get(tasks) for count in counts]
    print(f"{len(attacks)} games, with a mean of {statistics.mean(attacks):.2f} attacks")


if __name__ == "__main__":
    main()
