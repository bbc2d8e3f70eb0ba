"""From an environment to a `Game`, a record and a bot, and back."""

import copy
import json
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from common import IDS, PRESETS, needs_program, random_actions, run_program
from fogbound import Game, Position
from gymnasium.utils.env_checker import data_equivalence

# It depends on all of the observation, so any difference there soon changes the game.
BOT = """
import zlib, numpy, fogbound

def policy(observation, mask):
    legal = numpy.flatnonzero(mask)
    return legal[zlib.crc32(observation["board"].tobytes() + observation["status"].tobytes()) % len(legal)]

if __name__ == "__main__":
    fogbound.run_bot(policy, version=1)
"""


def check_positions(game, rng):
    level = game.level()
    for _ in range(120):
        position = Position({**game.position(), "level": None}, level)
        for version in (0, 1):
            assert data_equivalence(position.observation(version), game.observation(version), exact=True)
        assert data_equivalence(position.action_mask(), game.action_mask(), exact=True)
        if game.status != "playing":
            break
        number = rng.choice(np.flatnonzero(game.action_mask()))
        text = game.action_text(number)
        assert position.action_text(number) == text
        assert position.action_number(text) == game.action_number(text.upper()) == number
        game.apply(text)


@pytest.mark.parametrize(("name", "preset"), PRESETS)
def test_a_bots_position_gives_what_the_game_does(name, preset):
    for seed in range(3):
        check_positions(Game(name, preset, seed), np.random.default_rng(seed))


@pytest.mark.parametrize("announce", ["hit-name", "sunk-outline", "sunk-name", "sunk-size", "sunk", "none"])
@pytest.mark.parametrize("sizes", [[2, 3, 2, 1], [2, 2, 2]])
def test_a_position_follows_each_kind_of_announcement(announce, sizes):
    ships = ", ".join(f"{{name = 'Ship {index}', size = {size}}}" for index, size in enumerate(sizes))
    ocean = f"rows = 4\ncols = 5\nannounce = '{announce}'\nship = [{ships}]"
    for seed in range(10):
        check_positions(Game.from_text("battleship", ocean, seed), np.random.default_rng(seed))


def test_a_resigned_game_has_no_legal_number():
    game = Game("encounter")
    game.apply("resign")
    assert not game.action_mask().any() and not Position(game.position()).action_mask().any()


def test_bad_positions_and_actions_are_refused():
    position = Game("planet", seed=0).position()
    for cause, act in [
        ("not a position", lambda: Position({"error": "no"})),
        ("level is missing", lambda: Position({**position, "level": None})),
        ("0 to 3", lambda: Position(position).action_text(-1)),
        ("no number", lambda: Position(position).action_number("X")),
        ("0 or 1", lambda: Position(position).observation(2)),
        (
            "not an observation",
            lambda: Position({**position, "view": {**position["view"], "row": 99}}).observation(1),
        ),
    ]:
        with pytest.raises(ValueError, match=cause):
            act()


@pytest.mark.parametrize("name", IDS[3:])
def test_an_environments_hints_win_and_its_record_says_so(name):
    env = gymnasium.make(name, pool_size=2).unwrapped
    env.reset(options={"level_seed": 1})
    terminated = False
    while not terminated:
        action, why = env.hint()
        assert why and env.action_masks()[action]
        _, _, terminated, _, _ = env.step(action)
    game = Game.from_record(env.record())
    assert game.status == "won" and game.id.endswith(":1")
    assert json.loads(copy.deepcopy(env).record())["assisted"]

    env.reset(options={"level_seed": 1})
    env.record()
    for move in game.moves:
        env.step(env.game().action_number(move))
    assert env.game().status == "won" and not json.loads(env.record())["assisted"]


def test_a_hint_that_has_no_number_gives_way_to_the_best_that_has():
    # Only a split over three qualities is sure to win, wherever he goes.
    scenario = """
        turns = 2
        defeat_at = 55
        area = [
            { name = "porch", doors = ["a", "b", "c", "hall"] },
            { name = "hall", favours = ["concentration", "stamina", "patience"], doors = ["a", "b", "c"] },
            { name = "a", favours = ["concentration"] },
            { name = "b", favours = ["stamina"] },
            { name = "c", favours = ["patience"] },
        ]
        [player]
        area = "porch"
        qualities = { concentration = 0, stamina = 0, intelligence = 0, patience = 0, strength = 100 }
        [foreign]
        area = "hall"
        qualities = { concentration = 20, stamina = 20, intelligence = 0, patience = 20, strength = 0 }
    """
    game = Game.from_text("encounter", scenario, 0)
    number, why = game.hint_number()
    assert game.hint()[0] == "set 33.34 33.33 0 33.33 0"
    assert game.action_text(number) == "set 50 50 0 0 0" and why


@pytest.mark.parametrize("name", IDS[3:])
def test_each_environment_of_a_batch_has_its_game_across_autoresets(name):
    envs = gymnasium.make_vec(name, 3, pool_size=4, max_episode_steps=20, threads=2)
    envs.reset(seed=0)
    for step, actions in enumerate(random_actions(envs, 150)):
        observations, index = envs.step(actions)[0], step % 3
        expected = {name: part[index] for name, part in observations.items()}
        assert data_equivalence(Game.from_record(envs.record(index)).observation(1), expected, exact=True)
    with pytest.raises(IndexError, match="0 to 2"):
        envs.game(3)


def played_by_the_bots_policy(name, seeds):
    """Finished games. A policy that goes in circles runs out of oxygen or turns."""
    names, env = {"__name__": "bot"}, gymnasium.make(name, pool_size=1).unwrapped
    exec(BOT, names)
    for seed in seeds:
        (observation, _), terminated = env.reset(options={"level_seed": seed}), False
        while not terminated:
            observation, _, terminated, _, _ = env.step(names["policy"](observation, env.action_masks()))
        yield env.game()


@pytest.mark.parametrize("name", IDS[3:])
def test_one_process_plays_many_games_as_the_environment_does(name):
    lines, moves = [], []
    for played in played_by_the_bots_policy(name, range(3)):
        game = Game.from_id(played.id)
        lines.append(game.position())
        for move in played.moves:
            game.apply(move)
            lines.append({field: value for field, value in game.position().items() if field != "level"})
        moves += played.moves
    sent = "".join(json.dumps(line) + "\n" for line in lines)
    assert subprocess.check_output([sys.executable, "-c", BOT], input=sent, text=True).splitlines() == moves


@needs_program
@pytest.mark.parametrize("name", IDS[3:])
def test_a_policy_does_under_eval_what_it_does_in_the_environment(name):
    games = list(played_by_the_bots_policy(name, range(3)))
    options = ["--games", "3", "--seed", "0", "--timeout", "120", "--json"]
    report = json.loads(run_program("eval", games[0].game, *options, "--", sys.executable, "-c", BOT))
    assert (report["forfeited"], report["wins"]) == (0, sum(game.status == "won" for game in games))
    assert {row["moves"] for row in report["histogram"]} == {len(game.moves) for game in games}
