"""Strange Planet, Battleship and Encounter at Rust speed. Importing this registers their environments."""

import gymnasium

from fogbound._native import Game, IllegalAction, LevelError, adjust, odds, presets, solve
from fogbound.envs import Env, VectorEnv

__all__ = ["Env", "Game", "IllegalAction", "LevelError", "VectorEnv", "adjust", "odds", "presets", "solve"]

for _title, _game in [("StrangePlanet", "planet"), ("Battleship", "battleship"), ("Encounter", "encounter")]:
    gymnasium.register(
        f"fogbound/{_title}-v0",
        entry_point="fogbound:Env",
        vector_entry_point="fogbound:VectorEnv",
        kwargs={"game": _game},
    )
