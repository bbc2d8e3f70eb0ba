"""Pictures for the render mode `rgb_array`. All those of an environment have one size, as a video needs."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from fogbound._native import Game

RENDER_MODES = ["ansi", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 4}

# In pixels. They are even, since video encoders need even sides.
TILE, LEAST_LETTERED_TILE, CAPTION, LEAST_WIDTH, MOST_SIDE = 32, 16, 32, 320, 2048
PAPER, INK, PLAYER, FOE = "#f4f1e8", "#1d232b", "#5b9bf0", "#f08a6c"
COLOURS = {" ": PAPER, ".": "#c9d3d9", "~": "#86b39a", "#": "#7b7470", "V": "#e0533d", "*": "#f2c94c"}
COLOURS |= {"@": PLAYER, "S": PLAYER, "g": FOE, "X": FOE}
OTHER_COLOUR = "#ffffff"


def checked_mode(render_mode: str | None, modes: list[str] = RENDER_MODES) -> str | None:
    if render_mode is not None and render_mode not in modes:
        raise ValueError(f"render_mode must be None or one of {modes}, not {render_mode!r}")
    return render_mode


def draw_grid(text: str, least_rows: int = 0, least_cols: int = 0) -> NDArray[np.uint8]:
    """Draws text that has rows of symbols with spaces between them, and then a caption."""
    *lines, caption = text.splitlines()
    rows = [line[::2] for line in lines]
    height, width = max(len(rows), least_rows), max(len(rows[0]), least_cols)
    tile = max(2, min(TILE, MOST_SIDE // max(height, width) // 2 * 2))
    image, pen = _blank(width * tile, height * tile, caption)
    for row, symbols in enumerate(rows):
        for col, symbol in enumerate(symbols):
            left, top = col * tile, row * tile
            pen.rectangle((left, top, left + tile - 2, top + tile - 2), COLOURS.get(symbol, OTHER_COLOUR))
            if tile >= LEAST_LETTERED_TILE and symbol not in " .":
                pen.text((left + tile // 2, top + tile // 2), symbol, INK, _font(), "mm")
    return np.array(image)


def draw_house(game: Game) -> NDArray[np.uint8]:
    """A row for each area: who is there, and a bar for the points of each character that count there."""
    level, view = game.level(), game.view()
    name_width, bar_width = 200, 240
    figures = [(view["player"], PLAYER), (view["foreign"], FOE)]
    all_points = sum(sum(figure["qualities"].values()) for figure, _ in figures)
    caption = f"Turn {view['turn']} of {level['turns']}. " + ", ".join(
        f"{level[side]['name']} {sum(view[side]['qualities'].values()):g}" for side in ("player", "foreign")
    )
    image, pen = _blank(name_width + bar_width, len(level["areas"]) * TILE, caption)
    half = TILE // 2
    for row, area in enumerate(level["areas"]):
        pen.text((TILE + 8, row * TILE + half), area["name"], INK, _font(), "lm")
        for place, (figure, colour) in enumerate(figures):
            if figure["area"] == area["name"]:
                pen.ellipse((place * half + 2, row * TILE + 8, place * half + 18, row * TILE + 24), colour)
            points = sum(figure["qualities"][quality] for quality in area["favours"])
            top = row * TILE + 4 + place * 12
            pen.rectangle((name_width, top, name_width + bar_width * points / all_points, top + 10), colour)
    return np.array(image)


def _blank(width: int, height: int, caption: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (max(width, LEAST_WIDTH), height + CAPTION), PAPER)
    pen = ImageDraw.Draw(image)
    pen.text((8, height + CAPTION // 2), caption, INK, _font(), "lm")
    return image, pen


@functools.cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(16)
