"""What one environment and a batch of them have in common."""

import contextlib
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fogbound import _frames, _seeds
from fogbound._native import Batch, Game, IllegalAction, Pool, encode_board
from fogbound.position import Observation

Info = dict[str, Any]


class Levels(NamedTuple):
    """The arguments of a `Pool`."""

    game: str
    preset: str | None
    text: str | None
    pool_size: int | None
    pool_seed: int

    def begin(self, seed: int) -> Game:
        if self.text is None:
            return Game(self.game, self.preset, seed)
        return Game.from_text(self.game, self.text, seed)


# A pool is slow to make, so copies of an environment and others with the same options share one.
_pools: WeakValueDictionary[Levels, Pool] = WeakValueDictionary()


class Episodes:
    """Holds a native batch, and pickles it as its arguments and the actions of its present episodes."""

    def _open(
        self, levels: Levels, version: int, render_mode: str | None, *arguments: Any
    ) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        self.render_mode = _frames.checked_mode(render_mode)
        self._levels, self._version, self._arguments = levels, version, arguments
        # By environment: an episode's number, its game, and how many of its steps that game has had.
        self._games: dict[int, tuple[int, Game, int]] = {}
        self._make_batch()
        shape, board_high, status_high, actions = self._batch.shape()
        if version != 0:
            blank = self._encoded(
                {"board": np.zeros(shape, np.uint8), "status": np.zeros(len(status_high), np.float32)}
            )
            shape, board_high, status_high = list(blank["board"].shape), 1, self._pool.status_bounds
        board = spaces.Box(0, board_high, tuple(shape), np.uint8)
        status = spaces.Box(0, np.array(status_high, np.float32), dtype=np.float32)
        return spaces.Dict(board=board, status=status), spaces.Discrete(actions)

    def _make_batch(self) -> None:
        self._pool = _pools[self._levels] = _pools.get(self._levels) or Pool(*self._levels)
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

    def _game(self, index: int) -> Game:
        """The present episode as a game. It catches up only when it is asked for, so steps stay fast."""
        count = self._arguments[0]
        if not 0 <= index < count:
            raise IndexError(f"the index of an environment must be from 0 to {count - 1}, not {index}")
        (_, episode, _, actions), level_seed = self._batch.episode(index)
        kept = self._games.get(index)
        _, game, steps = kept if kept and kept[0] == episode else (episode, self._levels.begin(level_seed), 0)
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
        return self._game(index).hint_number()

    def _render(self) -> list[Any]:
        if self.render_mode == "ansi":
            return self._batch.render()
        return [_frames.draw_game(self._game(index)) for index in range(self._arguments[0])]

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
