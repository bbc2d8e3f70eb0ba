"""The player and the goblins."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

import messages


class GameCharacter(ABC):
    def __init__(self, row: int, col: int) -> None:
        self._row = row
        self._col = col
        # The cell that it stands on.
        self._occupying: Any = None
        self._name = ""
        # False for a goblin that has died.
        self._active = True
        self._character = ""
        self._color = messages.CHARACTER_COLOR

    # TODO, task 8: Add the properties name, row, col, active and occupying. The last two have setters.

    @abstractmethod
    def act(self, map: Any) -> None:
        """Takes its turn in a round."""

    @abstractmethod
    def interact_with(self, comer: Any) -> bool:
        """Meets a comer who wants its cell. Returns whether the comer may have the cell."""

    def cmd_to_pos(self, char: str) -> tuple[int, int]:
        # TODO, task 9: Return the row and the column to which the move U, D, L or R leads.
        raise NotImplementedError("task 9")

    def display(self) -> str:
        return self._color + self._character


class Player(GameCharacter):
    def __init__(self, row: int, col: int, h: int, o: int) -> None:
        super().__init__(row, col)
        self._name = "Player"
        self._character = "A"
        self._hp = h
        self._oxygen = o
        self._valid_actions = ["U", "D", "R", "L"]

    # TODO, task 10: Add the properties hp and oxygen, with setters.

    def act(self, map: Any) -> None:
        # TODO, task 11: Ask with input(messages.PROMPT) until a move succeeds. Then pay the oxygen
        # of the old cell, leave that cell, and remember the new one.
        raise NotImplementedError("task 11")

    def interact_with(self, comer: Any) -> bool:
        # TODO, task 12: A goblin walks into the player. Print the message, and take its damage.
        # The goblin dies, and does not get the cell.
        raise NotImplementedError("task 12")


class Goblin(GameCharacter):
    def __init__(self, row: int, col: int, actions: list[str]) -> None:
        super().__init__(row, col)
        self._name = "Goblin"
        self._character = "G"
        self._actions = actions
        # The place of its next step in the route.
        self._cur_act = 0
        self._damage = 1

    # TODO, task 13: Add the property damage.

    def act(self, map: Any) -> None:
        # TODO, task 14: Try the next step of the route, and print a message if it succeeds, as in
        # messages.GOBLIN_MOVES.format(row=1, col=2). If the step has killed the goblin, say so,
        # and take it off its cell.
        raise NotImplementedError("task 14")

    def interact_with(self, comer: Any) -> bool:
        # TODO, task 15: If the comer's name is "Player", print the message and do the damage.
        # The goblin dies, and the player gets the cell. Another goblin does not get it.
        raise NotImplementedError("task 15")
