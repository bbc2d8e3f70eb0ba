"""Gymnasium's two interfaces, over one native batch of environments."""

import secrets
from collections.abc import Sequence
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fogbound._native import Batch, read_text

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]


class _Native:
    """Holds a batch, and pickles it as its arguments and the actions of its present episodes."""

    def _open(self, render_mode: str | None, *arguments: Any) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode must be "ansi" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._arguments = arguments
        self._batch = Batch(*arguments)
        shape, board_high, status_high, actions = self._batch.shape()
        board = spaces.Box(0, board_high, tuple(shape), np.uint8)
        status = spaces.Box(0, np.array(status_high, np.float32), dtype=np.float32)
        return spaces.Dict(board=board, status=status), spaces.Discrete(actions)

    def _start(self, seeds: Sequence[int | None]) -> None:
        """An environment with no seed goes on to its next episode."""
        last = self._batch.memories() or [(secrets.randbits(64), 0, []) for _ in seeds]
        if len(seeds) != len(last):
            raise ValueError(f"there are {len(seeds)} seeds for {len(last)} environments")
        pairs = zip(seeds, last, strict=True)
        self._batch.restore([(old[0], old[1] + 1, []) if new is None else (new, 0, []) for new, old in pairs])

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_batch": self._batch.memories()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._batch = Batch(*self._arguments)
        if state["_batch"]:
            self._batch.restore(state["_batch"])


class Env(_Native, gymnasium.Env[Observation, np.int64]):
    """One environment. `gymnasium.make` passes its options here."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(
        self,
        game: str,
        *,
        preset: str | None = None,
        file: str | PathLike[str] | None = None,
        pool_size: int | None = None,
        pool_seed: int = 0,
        max_steps: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        text = None if file is None else read_text(file)
        self.observation_space, self.action_space = self._open(
            render_mode, game, 1, preset, text, pool_size, pool_seed, max_steps, 1
        )

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._start([seed])
        return self._batch.observe(True)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        return self._batch.step_one(action)

    def render(self) -> Any:
        return "".join(self._batch.render()) if self.render_mode else None

    @property
    def level_seed(self) -> int | None:
        """The seed that gives `Game` this episode's level. It determines the secrets."""
        return next(iter(self._batch.level_seeds()), None)


class VectorEnv(_Native, gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """Many environments, stepped together in Rust. `gymnasium.make_vec` passes its options here."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        preset: str | None = None,
        file: str | PathLike[str] | None = None,
        pool_size: int | None = None,
        pool_seed: int = 0,
        max_steps: int = 1000,
        threads: int = 1,
        render_mode: str | None = None,
    ) -> None:
        text = None if file is None else read_text(file)
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = self._open(
            render_mode, game, num_envs, preset, text, pool_size, pool_seed, max_steps, threads
        )
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Environment i gets `seed + i`, and then plays as a single one with that seed would."""
        if options and "reset_mask" in options:
            raise ValueError("all the environments reset together; each also resets itself when it ends")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        self._start([None] * self.num_envs if seed is None else seed)
        return self._batch.observe(False)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        numbers = np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)
        if numbers.ndim != 1:
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {numbers.shape}")
        return self._batch.step(numbers)

    def render(self) -> Any:
        return tuple(self._batch.render()) if self.render_mode else None

    @property
    def level_seeds(self) -> list[int]:
        """The seed that gives `Game` each present episode's level."""
        return self._batch.level_seeds()
