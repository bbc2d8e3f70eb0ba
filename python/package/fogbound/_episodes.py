"""What one environment and a batch of them have in common."""

import contextlib
from collections.abc import Sequence
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fogbound import _frames, _seeds
from fogbound._native import Batch, Game, IllegalAction, Pool, encode_board
from fogbound._sources import Duels, Levels
from fogbound.position import Observation

Info = dict[str, Any]

# A pool is slow to make, so copies of an environment and others with the same options share one.
_pools: WeakValueDictionary[Levels | Duels, Pool] = WeakValueDictionary()


def duel_space(shape: Sequence[int], actions: int) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, tuple(shape), np.uint8),
        action_mask=spaces.Box(0, 1, (actions,), np.int8),
    )


class Episodes:
    """Holds a native batch, and pickles it as its arguments and the actions of its present episodes."""

    def _open(
        self, source: Levels | Duels, version: int, render_mode: str | None, *arguments: Any
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        self.render_mode = _frames.checked_mode(render_mode)
        self._source, self._arguments = source, arguments
        # A duel's planes need no encoding.
        self._version = 0 if isinstance(source, Duels) else version
        # By environment: an episode's number, its game, and how many of its steps that game has had.
        self._games: dict[int, tuple[int, Game, int]] = {}
        self._make_batch()
        shape, board_high, status_high, actions = self._batch.shape()
        if isinstance(self._source, Duels):
            return duel_space(shape, actions), spaces.Discrete(actions)
        if version != 0:
            blank = self._encoded(
                {"board": np.zeros(shape, np.uint8), "status": np.zeros(len(status_high), np.float32)}
            )
            shape, board_high, status_high = list(blank["board"].shape), 1, self._pool.status_bounds
        board = spaces.Box(0, board_high, tuple(shape), np.uint8)
        status = spaces.Box(0, np.array(status_high, np.float32), dtype=np.float32)
        return spaces.Dict(board=board, status=status), spaces.Discrete(actions)

    def _make_batch(self) -> None:
        self._pool = _pools[self._source] = _pools.get(self._source) or self._source.make_pool()
        self._batch = Batch(self._pool, *self._arguments)

    def _start(self, seeds: list[int | None], options: Info | None) -> None:
        levels = _seeds.level_seeds(options, len(seeds)) if options else [None] * len(seeds)
        streams = _seeds.next_streams(seeds, [memory[:2] for memory in self._batch.memories()], self)
        self._batch.restore([(*stream, level, []) for stream, level in zip(streams, levels, strict=True)])
        self._games.clear()

    def _encoded(self, observation: Observation) -> Observation:
        if self._version != 0:
            board, status = observation["board"], observation["status"]
            observation["board"] = encode_board(self._pool.game, self._version, board, status)
        return observation

    def _observe(self, is_one: bool) -> tuple[Observation, Info]:
        observation, info = self._batch.observe(is_one)
        return self._encoded(observation), info

    def _masks(self, is_one: bool) -> NDArray[np.bool_]:
        return np.asarray(self._batch.observe(is_one)[1]["action_mask"], np.bool_)

    def _check_index(self, index: int) -> None:
        count = self._arguments[0]
        if not 0 <= index < count:
            raise IndexError(f"the index of an environment must be from 0 to {count - 1}, not {index}")

    def _game(self, index: int) -> Game:
        """The present episode as a game. It catches up only when it is asked for, so steps stay fast."""
        self._check_index(index)
        if isinstance(self._source, Duels):
            return self._batch.duel(index).game()
        (_, episode, _, actions), level_seed = self._batch.episode(index)
        kept = self._games.get(index)
        _, game, steps = kept if kept and kept[0] == episode else (episode, self._source.begin(level_seed), 0)
        for number in actions[steps:]:
            with contextlib.suppress(IllegalAction):
                game.apply(game.action_text(number))
        self._games[index] = (episode, game, len(actions))
        return game

    def game(self, index: int = 0) -> Game:
        """A copy of the present episode as a `Game`. In a batch, `index` says of which environment."""
        return self._game(index).clone()

    def record(self, index: int = 0) -> str:
        """The present episode's legal moves, as JSON that `fogbound replay --file` opens."""
        return self.game(index).record()

    def hint(self, index: int = 0) -> tuple[int, str]:
        """The number of the advisor's action, and why. The episode's record then counts as assisted."""
        if isinstance(self._source, Duels):
            self._check_index(index)
            return self._batch.duel(index).hint()
        return self._game(index).hint_number()

    def _render(self) -> list[Any]:
        if self.render_mode == "ansi":
            return self._batch.render()
        if self._pool.game == "encounter":
            return [_frames.draw_house(self._game(index)) for index in range(self._arguments[0])]
        _, rows, cols = self._batch.shape()[0]
        return [_frames.draw_grid(text, rows, cols) for text in self._batch.render()]

    def __getstate__(self) -> dict[str, Any]:
        games = {
            index: (episode, game.clone(), steps) for index, (episode, game, steps) in self._games.items()
        }
        return {**self.__dict__, "_pool": None, "_batch": self._batch.memories(), "_games": games}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._make_batch()
        if state["_batch"]:
            self._batch.restore(state["_batch"])
