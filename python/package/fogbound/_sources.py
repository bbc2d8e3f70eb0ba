"""Where an environment's episodes come from: levels of a game for one, or duels."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, NamedTuple

from fogbound._native import Game, Pool, read_text

# Far from the seeds that people type, so that a test on those is not a test on the training levels.
DEFAULT_POOL_SEED = 10**12


class Levels(NamedTuple):
    game: str
    presets: tuple[str | None, ...]
    text: str | None
    pool_size: int | None
    pool_seed: int

    def make_pool(self) -> Pool:
        return Pool(*self)

    def begin(self, seed: int) -> Game:
        if self.text is None:
            return Game(self.game, self.presets[seed % len(self.presets)], seed)
        return Game.from_text(self.game, self.text, seed)


class Duels(NamedTuple):
    preset: str | None
    text: str | None
    turns: str | None = None
    announce: str | None = None
    placing: bool = False
    opponent: str = "hunt"

    def make_pool(self) -> Pool:
        return Pool.of_duels((self.preset, self.text, self.turns, self.announce), self.placing, self.opponent)


def source(
    game: str,
    preset: str | Sequence[str] | None,
    file: str | PathLike[str] | None,
    pool_size: int | None,
    pool_seed: int,
    duel_options: dict[str, Any],
) -> Levels | Duels:
    text = None if file is None else read_text(file)
    is_duel = game.lower() == "duel"
    for name in duel_options:
        if not is_duel or name not in Duels._field_defaults:
            raise TypeError(f"{game} has no option {name!r}")
    presets = (preset,) if preset is None or isinstance(preset, str) else tuple(preset)
    if not is_duel:
        return Levels(game, presets, text, pool_size, pool_seed)
    if len(presets) != 1 or pool_size is not None or pool_seed != DEFAULT_POOL_SEED:
        raise ValueError("the duel has no pool and no mix of presets; each episode draws new fleets")
    return Duels(presets[0], text, **duel_options)
