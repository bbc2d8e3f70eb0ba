"""A volcano acts in each round, though it is not a GameCharacter."""

from typing import Any

import messages
from Cell import Mountain


class Volcano(Mountain):
    def __init__(self, row: int, col: int, freq: int) -> None:
        super().__init__(row, col)
        self._color = messages.VOLCANO_COLOR
        self._frequency = freq
        self._countdown = freq
        self._active = True

    # TODO, task 21: Add the property active.

    def act(self, map: Any) -> None:
        # TODO, task 22: Count down. At 0, print the message and start again. On the neighbours,
        # the player loses 1 HP, and each goblin dies and leaves its cell.
        raise NotImplementedError("task 22")

    def display(self) -> None:
        middle = f"{messages.DIM_COLOR}{self._countdown}{self._color}"
        print(f"{self._color} {middle} {messages.NO_COLOR}", end="   ")
