"""The kinds of ground."""

from abc import ABC, abstractmethod
from typing import Any

import messages


class Cell(ABC):
    @abstractmethod
    def __init__(self, row: int, col: int) -> None:
        self._row = row
        self._col = col
        # The oxygen that it costs to leave this cell.
        self._hours = 0
        # Anything with a name, display() and interact_with(comer), or None.
        self._occupant: Any = None
        self._color = ""

    # TODO, task 1: Add the properties occupant and hours.

    def set_occupant(self, obj: Any) -> bool:
        # TODO, task 2: Make obj the occupant if the cell is empty, or if its occupant's
        # interact_with(obj) returns True. Return whether obj is the occupant now.
        raise NotImplementedError("task 2")

    def remove_occupant(self) -> None:
        self._occupant = None

    def display(self) -> None:
        middle = " " if self._occupant is None else self._occupant.display() + self._color
        print(f"{self._color} {middle} {messages.NO_COLOR}", end="   ")


class Plain(Cell):
    def __init__(self, row: int, col: int) -> None:
        super().__init__(row, col)
        self._color = messages.PLAIN_COLOR
        self._hours = 1


class Swamp(Cell):
    def __init__(self, row: int, col: int) -> None:
        # TODO, task 3: Make a swamp, as Plain makes a plain cell.
        raise NotImplementedError("task 3")


class Mountain(Cell):
    def __init__(self, row: int, col: int) -> None:
        super().__init__(row, col)
        self._color = messages.MOUNTAIN_COLOR

    def set_occupant(self, obj: Any) -> bool:
        # TODO, task 4: Let nothing enter a mountain.
        raise NotImplementedError("task 4")
