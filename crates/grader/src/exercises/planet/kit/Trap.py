"""A trap can occupy a cell, though it is not a GameCharacter."""

from typing import Any

import messages


class Trap:
    def __init__(self, row: int, col: int) -> None:
        self._row = row
        self._col = col
        self._name = "Trap"
        self._occupying: Any = None

    # TODO, task 19: Add the properties name and occupying. The second has a setter.

    def interact_with(self, comer: Any) -> bool:
        # TODO, task 20: Print the message for the comer. The player loses 1 HP and 1 oxygen, and gets
        # the cell. A goblin dies, and does not get it. In both cases the trap leaves the cell.
        raise NotImplementedError("task 20")

    def display(self) -> str:
        return messages.DIM_COLOR + " "
