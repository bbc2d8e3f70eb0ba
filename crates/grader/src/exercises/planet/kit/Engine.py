"""The basic game."""

from __future__ import annotations

from typing import Any

import messages
from Cell import Mountain, Plain, Swamp
from GameCharacter import Goblin, Player
from Map import Map


class Engine:
    def __init__(self, data_file: str) -> None:
        with open(data_file) as file:
            lines = [line.split() for line in file]
        rows, cols, oxygen, hp, goblins = map(int, lines[0][:5])
        self._map = Map(rows, cols)
        self._player = Player(rows - 1, 0, hp, oxygen)
        # Everything that acts in a round, in order. Each has act(map) and the property active.
        self._actors: list[Any] = [self._player]
        # TODO, task 16: Build the cells. Make the goblins, and add them to the actors. Put each
        # character on its cell, and tell it which cell it is occupying.
        raise NotImplementedError("task 16")

    def run(self) -> None:
        self.print_info()
        while self.state() == 0:
            for actor in self._actors:
                if actor.active:
                    actor.act(self._map)
            self.clean_up()
            self.print_info()
        self.print_result()

    def clean_up(self) -> None:
        # TODO, task 17: Drop the actors that are no longer active.
        raise NotImplementedError("task 17")

    def state(self) -> int:
        # TODO, task 18: Return -1 if the game is lost, 1 if it is won, and 0 if it goes on.
        raise NotImplementedError("task 18")

    def print_info(self) -> None:
        self._map.display()
        print(messages.STATUS.format(oxygen=self._player.oxygen, hp=self._player.hp))

    def print_result(self) -> None:
        print(messages.WON if self.state() == 1 else messages.LOST)
