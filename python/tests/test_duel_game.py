"""`Game("duel")`"""

import copy
import json
import pickle

import fogbound
import numpy as np
import pytest
from common import needs_program, run_program, winners_attacks
from fogbound import Game, IllegalAction, LevelError, Position
from gymnasium.utils.env_checker import data_equivalence

OWN = "place 0 0 h 2 0 h 4 0 v"


def played(game, moves, seed=0):
    rng = np.random.default_rng(seed)
    while game.status == "playing" and len(game.moves) < moves:
        game.apply(rng.choice(game.legal()))
    return game


def other_fleet(game):
    return game.position(1 - game.to_move)["view"]["fleet"]


def test_each_call_is_for_the_side_to_move():
    game = Game("duel", "small", 3)
    assert (game.game, game.id, game.to_move, game.legal()) == ("duel", None, 0, ["place random"])
    game.apply(OWN)
    assert (game.to_move, game.view()["fleet"]) == (1, [])
    game.apply("place 0 7 v 7 0 h 3 3 h")
    first = game.to_move
    assert game.level()["starts"] and len(game.legal()) == 64
    game.apply("0 0")
    assert (game.to_move, game.level()["starts"], game.view()["shots"]) == (1 - first, False, [])
    assert game.events() == [{"type": ["miss", "hit"][first], "row": 0, "col": 0}]
    assert game.secrets() is game.score() is game.winner is None
    assert game.odds().shape == (8, 8) and game.hint()[0] in game.legal()

    resigned = game.clone()
    resigned.apply("resign")
    assert (resigned.status, resigned.winner, resigned.to_move) == (["won", "lost"][first], first, None)
    assert not resigned.legal() and not resigned.action_mask().any() and resigned.score() is None
    played(game, 1000)
    assert game.secrets()["ships"] == game.position(1)["view"]["fleet"]


def test_the_end_is_told_to_side_0_whoever_wins():
    games = {game.winner: game for game in (played(Game("duel", "small", seed), 1000) for seed in range(12))}
    assert (games[0].status, games[0].score()["merit"]) == ("won", -len(games[0].view()["shots"]))
    assert (games[1].status, games[1].score(), games[1].position(1)["status"]) == ("lost", None, "won")


@pytest.mark.parametrize("moves", [0, 1, 9, 1000])
def test_copies_and_records_go_their_own_way(moves):
    game = played(Game("duel", "small", 1, turns="salvo", announce="sunk"), moves)
    position, made = game.position(), game.moves
    for other in [copy.copy(game), pickle.loads(pickle.dumps(game)), Game.from_record(game.record())]:
        assert (other.position(), other.moves) == (position, made)
        assert played(other, 1000).moves == played(game.clone(), 1000).moves
        while len(other.moves) > len(made):
            other.undo()
        assert other.position() == position
        other.restart()
        assert (other.moves, game.moves) == ([], made)


@pytest.mark.parametrize("turns", ["single", "again", "salvo"])
@pytest.mark.parametrize("announce", ["hit-name", "sunk-name", "none"])
def test_a_resampled_duel_fits_all_that_the_side_knows(turns, announce):
    game = played(Game("duel", "small", 2, turns=turns, announce=announce), 61)
    worlds = [game.resample(seed) for seed in range(6)]
    assert all(world.position() == game.position() and world.moves == [] for world in worlds)
    assert len({json.dumps(other_fleet(world)) for world in worlds}) > 1
    world = played(worlds[0], 5)
    assert pickle.loads(pickle.dumps(world)).position(0) == world.position(0)
    world.restart()
    assert world.position() == game.position()
    with pytest.raises(IllegalAction, match="since the resampling"):
        world.undo()


def test_resampling_does_not_depend_on_the_other_fleet():
    games = [Game("duel", "small", 3) for _ in range(2)]
    for game, fleet in zip(games, ["place 0 7 v 7 0 h 3 3 h", "place 0 7 v 6 2 h 1 1 v"], strict=True):
        for action in [OWN, fleet, "0 7", "0 7", "5 5", "5 5"]:
            game.apply(action)
        if game.to_move == 1:
            game.apply("7 7")
    assert games[0].position() == games[1].position() and other_fleet(games[0]) != other_fleet(games[1])
    for seed in range(10):
        assert other_fleet(games[0].resample(seed)) == other_fleet(games[1].resample(seed))


def test_resampling_does_not_foretell_a_random_fleet():
    game = Game("duel", "small", 3)
    worlds = [played(game.resample(seed), 2) for seed in range(5)]
    assert len({each.moves[1] for each in [played(game, 2), *worlds]}) == 6


@pytest.mark.parametrize("preset", fogbound.presets("duel"))
@pytest.mark.parametrize("announce", ["hit-name", "sunk-outline", "sunk-name", "sunk-size", "sunk", "none"])
def test_a_bots_position_gives_what_the_game_does(preset, announce):
    game = Game("duel", preset, 0, turns="salvo", announce=announce)
    while game.status == "playing":
        played(game, len(game.moves) + 1)
        assert data_equivalence(game.observation(), Position(game.position()).observation(), exact=True)


@needs_program
def test_the_program_replays_and_reviews_its_record(tmp_path):
    game = Game("duel", "small", 1)
    while game.status == "playing":
        game.apply(game.hint()[0])
    (tmp_path / "duel.json").write_text(game.record())
    for command in ["replay", "review"]:
        told = run_program(command, "--file", tmp_path / "duel.json")
        assert f"player_{game.winner} sank the whole fleet in {winners_attacks(game)} attacks" in told


@pytest.mark.parametrize(
    ("error", "cause", "act"),
    [
        (LevelError, "encounter, duel", lambda: Game("dual")),
        (LevelError, "no preset", lambda: Game("duel", "huge")),
        (LevelError, "no game ID", lambda: Game.from_id("duel:small:1")),
        (ValueError, "twice", lambda: Game("duel", turns="twice")),
        (ValueError, "only for a duel", lambda: Game("planet", turns="salvo")),
        (IllegalAction, "place your fleet", lambda: Game("duel").apply("0 0")),
        (IllegalAction, "nothing to undo", lambda: Game("duel").undo()),
        (IllegalAction, "over", lambda: played(Game("duel"), 1000).apply("0 0")),
        (IllegalAction, "over", lambda: played(Game("duel"), 1000).hint()),
        (ValueError, "0 or 1", lambda: Game("duel").position(2)),
        (ValueError, "only side 0", lambda: Game("planet").position(1)),
        (ValueError, "0 to 99", lambda: Game("duel").action_text(100)),
        (ValueError, "no number", lambda: Game("duel").action_number("place random")),
        (ValueError, "Strange Planet", lambda: Game("duel").solve()),
    ],
)
def test_bad_input_raises_with_its_cause(error, cause, act):
    with pytest.raises(error, match=cause):
        act()
