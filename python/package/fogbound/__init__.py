"""Strange Planet, Battleship and Encounter at Rust speed. Importing this registers their environments."""

import gymnasium

from fogbound import _native
from fogbound._native import Game, IllegalAction, LevelError, adjust, odds, presets, solve
from fogbound.bot import run_bot
from fogbound.envs import DEFAULT_MAX_EPISODE_STEPS, Env, VectorEnv
from fogbound.position import Position

__version__ = _native.VERSION
__all__ = [
    "Env",
    "Game",
    "IllegalAction",
    "LevelError",
    "Position",
    "VectorEnv",
    "adjust",
    "odds",
    "presets",
    "run_bot",
    "solve",
]


def _register(name: str, **options: object) -> None:
    gymnasium.register(
        f"fogbound/{name}",
        entry_point="fogbound:Env",
        vector_entry_point="fogbound:VectorEnv",
        max_episode_steps=DEFAULT_MAX_EPISODE_STEPS,
        kwargs=options,
    )


for _title, _game in [("StrangePlanet", "planet"), ("Battleship", "battleship"), ("Encounter", "encounter")]:
    for _version in (0, 1):
        _register(f"{_title}-v{_version}", game=_game, version=_version)
_register("Duel-v1", game="duel")
