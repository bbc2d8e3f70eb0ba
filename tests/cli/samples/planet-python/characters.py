"""What stands on the cells."""

from __future__ import annotations


class GameCharacter:
    SYMBOL = ""

    def __init__(self, position: tuple[int, int]) -> None:
        self._position = position

    @property
    def position(self) -> tuple[int, int]:
        return self._position

    @position.setter
    def position(self, position: tuple[int, int]) -> None:
        self._position = position

    def is_next_to(self, position: tuple[int, int]) -> bool:
        return max(abs(self._position[0] - position[0]), abs(self._position[1] - position[1])) == 1


class Player(GameCharacter):
    SYMBOL = "\033[1;31mA"

    def __init__(self, position: tuple[int, int], oxygen: int, hp: int) -> None:
        super().__init__(position)
        self._oxygen = oxygen
        self._hp = hp

    @property
    def is_alive(self) -> bool:
        return self._hp > 0 and self._oxygen > 0

    @property
    def status(self) -> str:
        return f"Oxygen: {self._oxygen}, HP: {self._hp}"

    def lose(self, oxygen: int = 0, hp: int = 0) -> None:
        self._oxygen -= oxygen
        self._hp -= hp


class Goblin(GameCharacter):
    SYMBOL = "\033[1;31mG"

    def __init__(self, position: tuple[int, int], route: list[str]) -> None:
        super().__init__(position)
        self._route = route

    def next_move(self) -> str:
        self._route.append(self._route.pop(0))
        return self._route[-1]


class Trap(GameCharacter):
    SYMBOL = "\033[2;97m "
