from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Batch",
    "Duel",
    "Game",
    "IllegalAction",
    "LevelError",
    "Pool",
    "adjust",
    "allocations",
    "encode_board",
    "odds",
    "presets",
    "read_text",
    "solve",
]

VERSION: str

_Json = dict[str, Any]
_Arrays = dict[str, NDArray[Any]]
_Memory = tuple[int, int, int | None, list[int]]
_Terms = tuple[str | None, str | None, str | None, str | None]

class IllegalAction(ValueError):
    """The rules forbid it, and nothing has changed."""

class LevelError(ValueError):
    """A preset, an ID, a file or a record is at fault."""

@final
class Game:
    """A game of "planet", "battleship", "encounter" or "duel", in the terms of the bot protocol.

    In a duel, each call is for the side to move, and after the end for side 0.
    """

    def __new__(
        cls,
        game: str,
        preset: str | None = None,
        seed: int | None = None,
        *,
        turns: str | None = None,
        announce: str | None = None,
    ) -> Game: ...
    @staticmethod
    def from_id(id: str) -> Game: ...
    @staticmethod
    def from_file(
        game: str,
        path: str | PathLike[str],
        seed: int | None = None,
        *,
        turns: str | None = None,
        announce: str | None = None,
    ) -> Game: ...
    @staticmethod
    def from_text(
        game: str,
        text: str,
        seed: int | None = None,
        *,
        turns: str | None = None,
        announce: str | None = None,
    ) -> Game: ...
    @staticmethod
    def from_record(record: str) -> Game: ...
    @property
    def game(self) -> str: ...
    @property
    def id(self) -> str | None: ...
    @property
    def status(self) -> Literal["playing", "won", "lost"]: ...
    @property
    def to_move(self) -> int | None:
        """The side to move, 0 or 1, or `None` after the end. A game for one has only side 0."""

    @property
    def winner(self) -> int | None: ...
    @property
    def moves(self) -> list[str]:
        """The moves that stand, of both sides; in a resampled game, those since the resampling."""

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

    def position(self, side: int | None = None) -> _Json:
        """What a bot on that side would be sent now, with the level."""

    def observation(self, version: int = 0) -> _Arrays:
        """The view as an environment of this version would give it."""

    def action_mask(self) -> NDArray[np.int8]:
        """1 for each of an environment's actions that is legal."""

    def action_text(self, number: SupportsIndex) -> str:
        """What an environment's action means in this position, legal or not."""

    def action_number(self, text: str) -> int:
        """The first of an environment's actions that means this. Most allocations in Encounter have none."""

    def hint(self) -> tuple[str, str]:
        """The advisor's action, and why."""

    def hint_number(self) -> tuple[int, str]:
        """The advisor's choice among an environment's actions, and why."""

    def odds(self) -> NDArray[np.float64]:
        """In Battleship and the duel, each square's chance of a ship."""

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

# The rest is for the package's own use.

def allocations(qualities: Sequence[float]) -> list[str]: ...
def encode_board(
    game: str, version: int, board: NDArray[np.uint8], status: NDArray[np.float32]
) -> NDArray[np.uint8]: ...

@final
class Duel:
    def __new__(cls, terms: _Terms, placing: bool, saved: tuple[str, list[int]] | None = None) -> Duel: ...
    def next(self, seed: int, fleets: Sequence[str | None]) -> Duel: ...
    def to_move(self) -> int | None: ...
    def observe(self, side: int) -> _Arrays: ...
    def step(self, action: SupportsIndex) -> int | None: ...
    def ending(self, side: int) -> tuple[str, float]: ...
    def computer_action(self, skill: str) -> int: ...
    def hint(self) -> tuple[int, str]: ...
    def game(self) -> Game: ...
    def __getnewargs__(self) -> tuple[_Terms, bool, tuple[str, list[int]]]: ...

@final
class Pool:
    def __new__(
        cls, game: str, presets: Sequence[str | None], text: str | None, pool_size: int | None, pool_seed: int
    ) -> Pool: ...
    @staticmethod
    def of_duels(terms: _Terms, placing: bool, opponent: str) -> Pool: ...
    @property
    def game(self) -> str: ...
    @property
    def status_bounds(self) -> list[float]: ...

@final
class Batch:
    def __new__(
        cls, pool: Pool, count: int, max_episode_steps: int | None, threads: int, shaped: bool
    ) -> Batch: ...
    def shape(self) -> tuple[list[int], int, list[float], int]: ...
    def restore(self, memories: list[_Memory]) -> None: ...
    def observe(self, is_one: bool) -> tuple[_Arrays, _Json]: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[_Arrays, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Json]: ...
    def step_one(self, action: int | np.integer[Any]) -> tuple[_Arrays, float, bool, bool, _Json]: ...
    def memories(self) -> list[_Memory]: ...
    def autoreset(self) -> None: ...
    def episode(self, index: int) -> tuple[_Memory, int]: ...
    def level_seeds(self) -> list[int]: ...
    def duel(self, index: int) -> Duel: ...
    def render(self) -> list[str]: ...
