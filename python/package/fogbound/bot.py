"""Plays a policy through the bot protocol, so that `fogbound eval` can run it."""

import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fogbound.position import Observation, Position


def run_bot(
    policy: Callable[[Observation, NDArray[np.bool_]], Any],
    *,
    version: int,
    size: tuple[int, int] | None = None,
) -> None:
    """Answers each position on standard input until that ends, for any number of games.

    `policy` gets the observation of that `version` and the action mask, and returns an action's number.
    For a policy that learnt on a mix of presets, `size` gives the rows and the columns of its board.
    """
    level = None
    # The protocol is UTF-8, whatever the locale.
    for line in sys.stdin.buffer:
        fields = json.loads(line)
        position = Position(fields, level)
        level = position.level
        if fields["legal"] == ["place random"]:
            _send("place random")
        elif fields["legal"]:
            number = policy(position.observation(version, size), position.action_mask().astype(np.bool_))
            _send(position.action_text(number))


def _send(action: str) -> None:
    sys.stdout.buffer.write(f"{action}\n".encode())
    sys.stdout.buffer.flush()
