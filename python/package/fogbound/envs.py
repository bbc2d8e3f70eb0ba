"""Gymnasium's two interfaces, over one native batch of environments."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fogbound import _frames, _seeds
from fogbound._episodes import Episodes, Info
from fogbound._sources import DEFAULT_POOL_SEED, source
from fogbound.position import Observation

__all__ = ["Env", "Info", "Observation", "VectorEnv"]

DEFAULT_MAX_EPISODE_STEPS = 1000


class Env(Episodes, gymnasium.Env[Observation, np.int64]):
    """One environment. `gymnasium.make` passes its options here, and adds the limit on steps."""

    metadata = {**_frames.METADATA}

    def __init__(
        self,
        game: str,
        *,
        version: int = 0,
        preset: str | Sequence[str] | None = None,
        file: str | PathLike[str] | None = None,
        pool_size: int | None = None,
        pool_seed: int = DEFAULT_POOL_SEED,
        shaped: bool = False,
        render_mode: str | None = None,
        **duel_options: Any,
    ) -> None:
        levels = source(game, preset, file, pool_size, pool_seed, duel_options)
        self.observation_space, self.action_space = self._open(
            levels, version, render_mode, 1, None, 1, shaped
        )

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """The option `level_seed` chooses this episode's level."""
        super().reset(seed=seed)
        self._start([seed], options)
        return self._observe(is_one=True)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        result = self._batch.step_one(action)
        self._encoded(result[0])
        return result

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, under the name that sb3-contrib looks for."""
        return self._masks(is_one=True)

    def render(self) -> Any:
        return next(iter(self._render()), "") if self.render_mode else None

    @property
    def level_seed(self) -> int | None:
        """The seed that gives `Game` this episode's level. It determines the secrets."""
        return next(iter(self._batch.level_seeds()), None)


class VectorEnv(Episodes, gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """Many environments, stepped together in Rust. `gymnasium.make_vec` passes its options here."""

    metadata = {**_frames.METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        version: int = 0,
        preset: str | Sequence[str] | None = None,
        file: str | PathLike[str] | None = None,
        pool_size: int | None = None,
        pool_seed: int = DEFAULT_POOL_SEED,
        shaped: bool = False,
        max_episode_steps: int | None = DEFAULT_MAX_EPISODE_STEPS,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        render_mode: str | None = None,
        **duel_options: Any,
    ) -> None:
        if autoreset_mode not in [
            form for mode in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP) for form in (mode, mode.value)
        ]:
            raise ValueError(f'autoreset_mode must be "NextStep" or "SameStep", not {autoreset_mode!r}')
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.num_envs, self._is_same_step = num_envs, self.autoreset_mode is AutoresetMode.SAME_STEP
        levels = source(game, preset, file, pool_size, pool_seed, duel_options)
        # As in `gymnasium.make`, -1 means no limit.
        limit = None if max_episode_steps == -1 else max_episode_steps
        self.single_observation_space, self.single_action_space = self._open(
            levels, version, render_mode, num_envs, limit, threads, shaped
        )
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Environment i gets `seed + i`, and then plays as a single one with that seed would.

        The option `level_seed` chooses the levels in the same way. Either can also be a list.
        """
        if options and "reset_mask" in options:
            raise ValueError("all the environments reset together; each also resets itself when it ends")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        self._start(_seeds.one_each("seed", seed, self.num_envs), options)
        return self._observe(is_one=False)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        numbers = np.asarray(actions).astype(np.int64, order="C", casting="same_kind", copy=False)
        if numbers.ndim != 1:
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {numbers.shape}")
        observation, rewards, terminated, truncated, info = self._batch.step(numbers)
        observation = self._encoded(observation)
        if self._is_same_step and (ended := terminated | truncated).any():
            finals = _finals(observation, info, ended)
            self._batch.autoreset()
            observation, info = self._observe(is_one=False)
            info.update(finals)
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, with a row for each environment."""
        return self._masks(is_one=False)

    def render(self) -> Any:
        return tuple(self._render()) if self.render_mode else None

    @property
    def level_seeds(self) -> list[int]:
        """The seed that gives `Game` each present episode's level."""
        return self._batch.level_seeds()


def _finals(observation: Observation, info: Info, ended: NDArray[np.bool_]) -> Info:
    """The last observation and info of each episode that has `ended`, as in Gymnasium's own batches."""
    last = np.full(len(ended), None, object)
    for index in np.flatnonzero(ended):
        last[index] = {name: part[index].copy() for name, part in observation.items()}
    last_info = {name: part.copy() for name, part in info.items()}
    for name in info.keys() - {"outcome"}:  # That one has None where the others have 0.
        last_info[name][~ended] = 0
    return {
        "final_obs": last,
        "_final_obs": ended.copy(),
        "final_info": last_info,
        "_final_info": ended.copy(),
    }
