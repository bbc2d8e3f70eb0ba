"""The grid of cells."""

from __future__ import annotations

from typing import Any

import messages


class Map:
    def __init__(self, height: int, width: int) -> None:
        self._rows = height
        self._cols = width
        self._cells: list[list[Any]] = [[None] * width for _ in range(height)]

    # TODO, task 5: Add the properties rows and cols.

    def get_cell(self, row: int, col: int) -> Any:
        # TODO, task 6: Return the cell. If it is off the map, print messages.OFF_MAP and return None.
        # Take care: in Python, -1 is the last place of a list.
        raise NotImplementedError("task 6")

    def build_cell(self, row: int, col: int, cell: Any) -> None:
        self._cells[row][col] = cell

    def get_neighbours(self, row: int, col: int) -> list[Any]:
        # TODO, task 7: Return those of the eight cells around this one that are on the map. Print nothing.
        raise NotImplementedError("task 7")

    def display(self) -> None:
        print("   " + "".join(f"{col}     " for col in range(self._cols)))
        for row, cells in enumerate(self._cells):
            print(row, end=" ")
            for cell in cells:
                cell.display()
            print("\n")
