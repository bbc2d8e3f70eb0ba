"""The game with traps and volcanoes."""

import messages
from Engine import Engine
from Trap import Trap
from Volcano import Volcano


class NewEngine(Engine):
    def __init__(self, data_file: str) -> None:
        super().__init__(data_file)
        # TODO, task 23: Read the rest of the file. Put each trap on its cell, and tell it which cell
        # it is occupying. Build each volcano in place of its mountain, and add it to the actors.
        raise NotImplementedError("task 23")

    def print_info(self) -> None:
        # TODO, task 24: Print the board, and then messages.STATUS and messages.TRAP_COUNT on one line.
        raise NotImplementedError("task 24")
