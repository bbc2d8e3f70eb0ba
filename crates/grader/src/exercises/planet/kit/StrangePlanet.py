"""Starts the game. The argument is the mode, and the map is the file of that mode in the current folder."""

import sys

from Engine import Engine


def main(mode: str) -> None:
    # EXTENSION_ONLY
    if mode == "extension":
        # It is imported here, so that a mistake in it cannot break the basic game.
        from NewEngine import NewEngine

        NewEngine("map-extension.txt").run()
        return
    # EXTENSION_ONLY
    Engine("map-basic.txt").run()


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "basic")
