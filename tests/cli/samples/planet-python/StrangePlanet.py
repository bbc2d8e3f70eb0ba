"""Strange Planet, written to the handout's design rules. It shares no code with the engine."""

from __future__ import annotations

import sys

from board import Map
from cells import Mountain, Plain, Swamp, Volcano
from characters import GameCharacter, Goblin, Player, Trap

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
GROUND = {"P": Plain, "S": Swamp, "M": Mountain}


def say(text: str, colour: str = "31;46", reset: str = "0;0") -> None:
    print(f"\033[1;{colour}m{text}\033[{reset}m")


class Engine:
    def __init__(self, mode: str) -> None:
        self._is_extension = mode == "extension"
        with open(f"input/map-{mode}.txt") as file:
            lines = iter([line.split() for line in file])
        rows, _, oxygen, hp, goblins, *further = map(int, next(lines))
        traps, volcanoes = further if self._is_extension else (0, 0)
        cells = [[GROUND[letter]() for letter in next(lines)] for _ in range(rows)]
        self._player = Player((rows - 1, 0), oxygen, hp)
        characters: list[GameCharacter] = [self._player]
        for _ in range(goblins):
            words = next(lines)
            characters.append(Goblin((int(words[0]), int(words[1])), words[2:]))
        for _ in range(traps):
            row, col = map(int, next(lines))
            characters.append(Trap((row, col)))
        self._volcanoes: dict[tuple[int, int], Volcano] = {}
        for _ in range(volcanoes):
            row, col, frequency = map(int, next(lines))
            cells[row][col] = self._volcanoes[row, col] = Volcano(frequency)
        self._map = Map(cells, characters)

    def run(self) -> None:
        self._show()
        while self._player.is_alive and self._player.position != self._map.spaceship:
            self._move_player(self._ask())
            for goblin in self._goblins():
                self._move_goblin(goblin)
            for position, volcano in self._volcanoes.items():
                if volcano.tick():
                    self._erupt(position)
            self._show()
        say("Congrats! You win!" if self._player.is_alive else "Bad Luck! You lose.", "33;41")

    def _goblins(self) -> list[Goblin]:
        return [each for each in self._map.characters if isinstance(each, Goblin)]

    def _show(self) -> None:
        self._map.display()
        traps = [each for each in self._map.characters if isinstance(each, Trap)]
        near = sum(trap.is_next_to(self._player.position) for trap in traps)
        print(self._player.status + (f", Trap: {near}" if self._is_extension else ""))

    def _reach(self, character: GameCharacter, move: str) -> tuple[int, int] | None:
        target = (character.position[0] + STEPS[move][0], character.position[1] + STEPS[move][1])
        if not self._map.contains(target):
            say("Next move is out of boundary!")
            return None
        return target if self._map.get_cell(target).IS_OPEN else None

    def _ask(self) -> tuple[int, int]:
        while True:
            move = input("Next move (U, D, R, L): ")
            if move not in STEPS:
                print("Invalid command. Please enter one of {U, D, R, L}.")
            elif target := self._reach(self._player, move):
                return target

    def _move_player(self, target: tuple[int, int]) -> None:
        met = self._map.occupant(target)
        self._player.lose(oxygen=self._map.get_cell(self._player.position).COST)
        self._player.position = target
        if isinstance(met, Goblin):
            self._player.lose(hp=1)
            say(f"A goblin at cell {target} meets Player. The goblin died. Player's HP - 1.")
        elif isinstance(met, Trap):
            self._player.lose(oxygen=1, hp=1)
            say(f"You entered a trap at {target}! HP - 1.", "31;43")
        if met:
            self._map.remove(met)

    def _move_goblin(self, goblin: Goblin) -> None:
        target = self._reach(goblin, goblin.next_move())
        if target is None or isinstance(met := self._map.occupant(target), Goblin):
            return
        if met is None:
            goblin.position = target
            say(f"Goblin enters the cell {target}.")
            return
        if met is self._player:
            self._player.lose(hp=1)
            say("Player meets a Goblin! Player's HP - 1.", reset="0")
        else:
            self._map.remove(met)
            say(f"A goblin entered a trap at {target}and died.", "31;43")
        self._map.remove(goblin)
        say("Goblin dies right after the movement.")

    def _erupt(self, position: tuple[int, int]) -> None:
        say("Volcano erupts! ", "33;41")
        if self._player.is_next_to(position):
            self._player.lose(hp=1)
        for goblin in self._goblins():
            if goblin.is_next_to(position):
                self._map.remove(goblin)


if __name__ == "__main__":
    Engine(sys.argv[1]).run()
