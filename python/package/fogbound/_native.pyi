from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Self, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Batch", "Game", "IllegalAction", "LevelError", "adjust", "odds", "presets", "read_text", "solve"]

_Json = dict[str, Any]
_Arrays = dict[str, NDArray[Any]]
_Memory = tuple[int, int, list[int]]

class IllegalAction(ValueError):
    """The rules forbid it, and nothing has changed."""

class LevelError(ValueError):
    """A preset, an ID, a file or a record is at fault."""

@final
class Game:
    """A game of "planet", "battleship" or "encounter". Actions and dictionaries are the bot protocol's."""

    def __new__(cls, game: str, preset: str | None = None, seed: int | None = None) -> Self: ...
    @staticmethod
    def from_id(id: str) -> Game: ...
    @staticmethod
    def from_file(game: str, path: str | PathLike[str], seed: int | None = None) -> Game: ...
    @staticmethod
    def from_text(game: str, text: str, seed: int | None = None) -> Game: ...
    @staticmethod
    def from_record(record: str) -> Game: ...
    @property
    def game(self) -> str: ...
    @property
    def id(self) -> str | None: ...
    @property
    def status(self) -> Literal["playing", "won", "lost"]: ...
    @property
    def moves(self) -> list[str]:
        """The moves that stand; in a resampled game, those since the resampling."""

    def legal(self) -> list[str]: ...
    def apply(self, action: str) -> None: ...
    def undo(self) -> None: ...
    def restart(self) -> None:
        """Takes back every move, which counts as help. At the start it does nothing."""

    def level(self) -> _Json:
        """The public part that never changes."""

    def view(self) -> _Json: ...
    def events(self) -> list[_Json]:
        """What the last move caused."""

    def score(self) -> _Json | None:
        """A win's `merit`, of which more is better, and its `summary`."""

    def secrets(self) -> _Json | None:
        """What was hidden, once the game has ended."""

    def observation(self) -> _Arrays:
        """The view as an environment would give it."""

    def hint(self) -> tuple[str, str]:
        """The advisor's action, and why."""

    def odds(self) -> NDArray[np.float64]:
        """In Battleship, each square's chance of a ship."""

    def solve(self, max_states: int | None = None) -> _Json:
        """In Strange Planet, the level's best win from its start, knowing the traps."""

    def resample(self, seed: int) -> Game:
        """A game with the same view, and its secrets drawn afresh."""

    def record(self) -> str:
        """The JSON that `fogbound replay --file` and `fogbound import` open."""

    def clone(self) -> Game: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, _memo: object) -> Game: ...

def presets(game: str) -> list[str]: ...
def read_text(path: str | PathLike[str]) -> str: ...
def solve(map: str, max_states: int | None = None) -> _Json:
    """The best win on the map with this text, as `fogbound planet solve --json` gives it."""

def odds(shots: str = "", *, preset: str = "standard", ocean: str | None = None) -> NDArray[np.float64]:
    """Each square's chance of a ship, from a shots file's text, and a preset or an ocean file's text."""

def adjust(qualities: Sequence[float], quality: str, value: float) -> list[float]:
    """Encounter's five qualities after one is set to `value`, with their sum and proportions kept."""

@final
class Batch:
    def __new__(
        cls,
        game: str,
        count: int,
        preset: str | None,
        text: str | None,
        pool_size: int | None,
        pool_seed: int,
        max_steps: int,
        threads: int,
    ) -> Self: ...
    def shape(self) -> tuple[list[int], int, list[float], int]: ...
    def restore(self, memories: list[_Memory]) -> None: ...
    def observe(self, is_one: bool) -> tuple[_Arrays, _Json]: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[_Arrays, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Json]: ...
    def step_one(self, action: int | np.integer[Any]) -> tuple[_Arrays, float, bool, bool, _Json]: ...
    def memories(self) -> list[_Memory]: ...
    def level_seeds(self) -> list[int]: ...
    def render(self) -> list[str]: ...
