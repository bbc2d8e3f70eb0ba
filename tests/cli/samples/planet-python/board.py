"""The grid, and who is on it."""

from __future__ import annotations

from cells import Cell
from characters import GameCharacter


class Map:
    def __init__(self, cells: list[list[Cell]], characters: list[GameCharacter]) -> None:
        self._cells = cells
        self._characters = characters

    @property
    def spaceship(self) -> tuple[int, int]:
        return 0, len(self._cells[0]) - 1

    @property
    def characters(self) -> list[GameCharacter]:
        return list(self._characters)

    def get_cell(self, position: tuple[int, int]) -> Cell:
        return self._cells[position[0]][position[1]]

    def contains(self, position: tuple[int, int]) -> bool:
        return 0 <= position[0] < len(self._cells) and 0 <= position[1] < len(self._cells[0])

    def occupant(self, position: tuple[int, int]) -> GameCharacter | None:
        return next((each for each in self._characters if each.position == position), None)

    def remove(self, character: GameCharacter) -> None:
        self._characters.remove(character)

    def display(self) -> None:
        print("   " + "".join(f"{col}     " for col in range(len(self._cells[0]))))
        for row, cells in enumerate(self._cells):
            line = f"{row} "
            for col, cell in enumerate(cells):
                occupant = self.occupant((row, col))
                line += cell.draw(occupant.SYMBOL if occupant else cell.symbol)
            print(line + "\n")
