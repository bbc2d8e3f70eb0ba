import copy
import json
import pickle
from importlib import metadata

import fogbound
import numpy as np
import pytest
from common import needs_program, run_program
from fogbound import Game, IllegalAction, LevelError

GAMES = ["planet", "battleship", "encounter"]


def begun(name, moves=3):
    game = Game(name, seed=5)
    for _ in range(moves):
        game.apply(game.hint()[0])
    return game


def finished(game):
    while game.status == "playing":
        game.apply(game.legal()[-1])
    return game


@pytest.mark.parametrize("name", GAMES)
def test_copies_go_their_own_way_and_undo_goes_back(name):
    game = begun(name)
    view = game.view()
    for other in [game.clone(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        other.apply(other.legal()[0])
        assert other.events() and other.view() != view == game.view()
        other.undo()
        assert (other.view(), other.id) == (view, game.id)
    assert game.secrets() is None and finished(game).secrets()


@pytest.mark.parametrize("name", GAMES)
def test_a_resampled_game_has_the_same_view_and_other_secrets(name):
    game = begun(name)
    worlds = [game.resample(seed) for seed in range(8)]
    assert all(world.view() == game.view() and world.id is None for world in worlds)
    worlds[0].apply(worlds[0].legal()[0])
    worlds[0] = worlds[0].resample(1)
    thawed = pickle.loads(pickle.dumps(worlds[0]))
    assert len({json.dumps(finished(world).secrets()) for world in worlds}) > 4
    assert finished(thawed).secrets() == worlds[0].secrets()
    while worlds[1].moves:
        worlds[1].undo()
    assert worlds[1].view() == game.view()
    with pytest.raises(ValueError, match="no record"):
        worlds[1].record()


@pytest.mark.parametrize("name", GAMES)
def test_a_resampled_game_can_be_resigned(name):
    game = begun(name)
    world = game.resample(1)
    world.apply("resign")
    assert (world.status, world.moves, world.legal()) == ("lost", ["resign"], [])
    assert world.secrets() and pickle.loads(pickle.dumps(world)).secrets() == world.secrets()
    world.undo()
    assert (world.status, world.view()) == ("playing", game.view())
    with pytest.raises(IllegalAction, match="since the resampling"):
        world.undo()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("moves", [0, 1])
def test_restarting_is_help_only_after_a_move(name, moves):
    game = Game(name, seed=5)
    view = game.view()
    for _ in range(moves):
        game.apply(game.legal()[0])
    game.restart()
    assert (game.view(), game.moves) == (view, [])
    game.apply("resign")
    assert json.loads(game.record())["assisted"] == (moves > 0)


def test_a_scenarios_name_is_composed_and_must_be_visible():
    composed, decomposed = (
        Game.from_text("encounter", f"player.name = '{name}'", seed=0) for name in ["Zo\u00eb", "Zoe\u0308"]
    )
    assert composed.level() == decomposed.level() and "Zo\u00eb in the" in str(decomposed)
    with pytest.raises(LevelError, match="can be seen"):
        Game.from_text("encounter", "player.name = '\u200b'")


def test_a_records_name_is_checked_as_a_stored_one():
    def named(name):
        return Game.from_record(json.dumps({**json.loads(Game("battleship").record()), "name": name}))

    # This one can no longer be chosen, but a game that was saved under it must still open.
    assert json.loads(named("\u200b").record())["name"] == "\u200b"
    for name in [" ", "\x1b[2J", "x" * 21]:
        with pytest.raises(LevelError, match="a name"):
            named(name)


@needs_program
def test_the_program_replays_a_record(tmp_path):
    game = finished(Game.from_id("battleship:small:1"))
    (tmp_path / "game.json").write_text(game.record())
    told = run_program("replay", "--file", tmp_path / "game.json")
    assert told.startswith(f"Player won battleship:small:1: {game.score()['summary']}")
    assert Game.from_record(game.record()).moves == game.moves


def test_the_version_is_the_packages():
    assert fogbound.__version__ == metadata.version("fogbound")


def test_the_solver_the_odds_and_the_adjustment(tmp_path):
    text = "1 3 9 2 0 1 0\r\nPPP\r\n0 1"
    (tmp_path / "map.txt").write_text(text, encoding="utf-16", newline="")
    best = {"result": "win", "moves": "RR", "hp": 1, "oxygen": 6, "optimal": True}
    assert fogbound.solve(text) == Game.from_file("planet", tmp_path / "map.txt").solve() == best
    assert fogbound.odds(preset="small")[0, 0] == 42_594 / 604_584
    assert np.array_equal(Game("battleship", "small").odds(), fogbound.odds(preset="small"))
    assert fogbound.odds(
        "0 1 miss", ocean="rows = 1\ncols = 4\nship = [{name = 'A', size = 2}]"
    ).tolist() == [[0, 0, 1, 1]]
    assert fogbound.adjust([1, 3, 5, 0, 0], "Concentration", 2) == [2, 2.63, 4.37, 0, 0]


@pytest.mark.parametrize(
    ("error", "cause", "act"),
    [
        (LevelError, "no game", lambda: Game("chess")),
        (LevelError, "no preset", lambda: Game("planet", "huge")),
        (OverflowError, "", lambda: Game("planet", seed=-1)),
        (LevelError, "not a game ID", lambda: Game.from_id("planet")),
        (FileNotFoundError, "absent", lambda: Game.from_file("planet", "absent")),
        (LevelError, "line 1", lambda: Game.from_text("planet", "title")),
        (LevelError, "record", lambda: Game.from_record("{}")),
        (IllegalAction, "off the map", lambda: Game("planet").apply("L")),
        (IllegalAction, "nothing to undo", lambda: Game("encounter").undo()),
        (IllegalAction, "over", lambda: finished(Game("encounter")).hint()),
        (IllegalAction, "over", lambda: finished(Game("encounter")).hint_number()),
        (ValueError, "0 to 3", lambda: Game("planet").action_text(4)),
        (ValueError, "0 to 22", lambda: Game("encounter").action_text(-1)),
        (ValueError, "no number", lambda: Game("encounter").action_number("set 1 2 3 4 90")),
        (ValueError, "no number", lambda: Game("battleship").action_number("10 10")),
        (ValueError, "0 or 1", lambda: Game("planet").observation(2)),
        (ValueError, "only Battleship", lambda: Game("planet").odds()),
        (ValueError, "Strange Planet", lambda: Game("encounter").solve()),
        (LevelError, "line 1", lambda: fogbound.odds("0 0 sunk Carrier")),
        (ValueError, "number", lambda: fogbound.adjust([20] * 5, "stamina", float("nan"))),
        (ValueError, "only 100 points", lambda: fogbound.adjust([20] * 5, "stamina", 150)),
    ],
)
def test_bad_input_raises_with_its_cause(error, cause, act):
    with pytest.raises(error, match=cause or None):
        act()
