"""The kinds of ground."""

from __future__ import annotations


class Cell:
    COLOUR = ""
    COST = 1
    IS_OPEN = True

    @property
    def symbol(self) -> str:
        return ""

    def draw(self, symbol: str) -> str:
        middle = f"{symbol}{self.COLOUR}" if symbol else " "
        return f"{self.COLOUR} {middle} \033[0m   "


class Plain(Cell):
    COLOUR = "\033[1;32;42m"


class Swamp(Cell):
    COLOUR = "\033[1;34;44m"
    COST = 2


class Mountain(Cell):
    COLOUR = "\033[1;37;47m"
    IS_OPEN = False


class Volcano(Mountain):
    COLOUR = "\033[41m"

    def __init__(self, frequency: int) -> None:
        self._frequency = frequency
        self._countdown = frequency

    @property
    def symbol(self) -> str:
        return f"\033[2;97m{self._countdown}"

    def tick(self) -> bool:
        """Counts down, and tells whether it erupts."""
        self._countdown -= 1
        if self._countdown > 0:
            return False
        self._countdown = self._frequency
        return True
