"""A position of the bot protocol, as an environment would give it.

A bot gets JSON and has no game to ask, so this follows `python/src/tasks`. The tests compare the two.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from fogbound._native import allocations, encode_board

Json = dict[str, Any]
Observation = dict[str, NDArray[Any]]

_TERRAIN = "PSMV"


class _Reading(NamedTuple):
    """The board and the status of version 0, and the text of each action."""

    board: NDArray[np.uint8]
    status: list[float]
    actions: list[str]


def _cell(place: Json) -> tuple[int, int]:
    return place["row"], place["col"]


def _read_planet(level: Json, view: Json) -> _Reading:
    terrain, knowledge, goblins = board = np.zeros((3, level["rows"], level["cols"]), np.uint8)
    terrain[:] = [[_TERRAIN.index(letter) for letter in row] for row in level["terrain"]]
    for volcano in view["volcanoes"]:
        terrain[_cell(volcano)] = min(2 + volcano["countdown"], 255)
    for place in view["trodden"]:
        knowledge[_cell(place)] = 1
    for clue in view["clues"]:
        knowledge[_cell(clue)] = 2 + clue["traps_near"]
    actions = list("UDLR")
    for goblin in view["goblins"]:
        goblins[_cell(goblin)] = 1 + actions.index(goblin["next"])
    return _Reading(board, [*_cell(view), max(view["oxygen"], 0), max(view["hp"], 0)], actions)


def _read_battleship(level: Json, view: Json) -> _Reading:
    ships, board = level["ships"], np.zeros((1, level["rows"], level["cols"]), np.uint8)
    afloat = [ship["size"] for ship in ships]
    for shot in view["shots"]:
        code = 1 if shot["result"] == "miss" else 2
        if shot["result"] == "sunk" and (sunk := _sunk_ship(shot, ships, afloat)) is not None:
            code, afloat[sunk] = 3 + sunk, 0
        board[0][_cell(shot)] = code
    actions = [f"{row} {col}" for row in range(level["rows"]) for col in range(level["cols"])]
    return _Reading(board, afloat if view["stats"]["afloat"] else [0] * len(ships), actions)


def _sunk_ship(shot: Json, ships: list[Json], afloat: list[int]) -> int | None:
    """The first ship afloat that fits what was told, unless ships of different sizes fit."""
    size = shot.get("size") or len(shot.get("squares", []))
    suspects = [
        index
        for index, ship in enumerate(ships)
        if shot.get("ship", ship["name"]) == ship["name"] and size in (0, ship["size"])
    ]
    if len({ships[index]["size"] for index in suspects}) > 1:
        return None
    return next((index for index in suspects if afloat[index]), None)


def _read_encounter(level: Json, view: Json) -> _Reading:
    areas, figures = level["areas"], [view["player"], view["foreign"]]
    qualities = ["concentration", "stamina", "intelligence", "patience", "strength"]
    places = [[area["name"] == figure["area"] for area in areas] for figure in figures]
    favours = [[quality in area["favours"] for area in areas] for quality in qualities]
    own, foreign = ([figure["qualities"][quality] for quality in qualities] for figure in figures)
    actions = [*(f"go {area['name']}" for area in areas), "wait", *allocations(own)]
    board = np.array([places + favours], np.uint8)
    return _Reading(board, [*own, *foreign, level["turns"] - view["turn"]], actions)


# By a field that only that game's level has.
_READERS: dict[str, tuple[str, Callable[[Json, Json], _Reading]]] = {
    "terrain": ("planet", _read_planet),
    "ships": ("battleship", _read_battleship),
    "areas": ("encounter", _read_encounter),
}


class Position:
    """One line of the bot protocol, after `json.loads`. Pass on the level from a game's first line."""

    def __init__(self, position: Json, level: Json | None = None) -> None:
        if "view" not in position:
            raise ValueError(f"this is not a position: {position!r:.200}")
        self.level: Json = position.get("level") or level or {}
        found = [reader for field, reader in _READERS.items() if field in self.level]
        if not found:
            raise ValueError("the level is missing; pass the one from the game's first position")
        self._game, read = found[0]
        self._view: Json = position["view"]
        self._legal: set[str] = set(position["legal"])
        self._reading = read(self.level, self._view)

    def observation(self, version: int = 0, size: tuple[int, int] | None = None) -> Observation:
        """What the environment of this version would observe. The duel has only one version.

        For a mix of Strange Planet's presets, `size` gives the rows and the columns of its board.
        """
        if "fleet" in self._view:
            return {"observation": self._duel_planes(), "action_mask": self.action_mask()}
        return self._encoded(version, size)

    def _encoded(self, version: int, size: tuple[int, int] | None = None) -> Observation:
        board = self._reading.board.copy() if size is None else self._padded(size)
        status = np.array(self._reading.status, np.float32)
        return {"board": encode_board(self._game, version, board, status), "status": status}

    def _padded(self, size: tuple[int, int]) -> NDArray[np.uint8]:
        layers, rows, cols = self._reading.board.shape
        if self._game != "planet" or size[0] < rows or size[1] < cols:
            raise ValueError(
                f"size is for a level of Strange Planet that fits in it, and this one is {rows}x{cols}"
            )
        board = np.zeros((layers, *size), np.uint8)
        board[0] = _TERRAIN.index("M")
        board[:, :rows, :cols] = self._reading.board
        return board

    def _duel_planes(self) -> NDArray[np.uint8]:
        attacks = self._encoded(version=1)["board"]
        pending, incoming, *ships = rest = np.zeros(
            (2 + len(self.level["ships"]), *attacks.shape[1:]), np.uint8
        )
        for plane, squares in [(pending, self._view["pending"]), (incoming, self._view["incoming"])]:
            for square in squares:
                plane[_cell(square)] = 1
        for plane, ship in zip(ships, self._view["fleet"], strict=False):  # Empty until it is placed.
            rows, cols = (ship["size"], 1) if ship["orientation"] == "vertical" else (1, ship["size"])
            plane[ship["row"] : ship["row"] + rows, ship["col"] : ship["col"] + cols] = 1
        return np.concatenate([attacks, rest])

    def action_mask(self) -> NDArray[np.int8]:
        """1 for each legal action."""
        # Every allocation of Encounter is legal, though the protocol lists only some.
        legal = self._legal
        return np.array(
            [bool(legal) and (text in legal or text.startswith("set ")) for text in self._reading.actions],
            np.int8,
        )

    def action_text(self, number: SupportsIndex) -> str:
        """The line to send for an environment's action."""
        actions = self._reading.actions
        if not 0 <= operator.index(number) < len(actions):
            raise ValueError(f"an action must be from 0 to {len(actions) - 1}")
        return actions[number]

    def action_number(self, text: str) -> int:
        """The first action that has exactly this text."""
        if text not in self._reading.actions:
            raise ValueError(f"the action {text!r} has no number")
        return self._reading.actions.index(text)
