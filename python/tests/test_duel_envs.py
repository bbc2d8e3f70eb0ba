"""The duel in Gymnasium."""

import json
import pickle

import fogbound
import gymnasium
import numpy as np
import pytest
from common import needs_program, random_legal, run_program, ship_text, winners_attacks
from fogbound import Game, IllegalAction, Position
from gymnasium.utils.env_checker import check_env, data_equivalence

ID = "fogbound/Duel-v1"
each_kind = pytest.mark.parametrize(
    "options",
    [
        {"opponent": "self", "turns": "salvo"},
        {"opponent": "self", "placing": True, "turns": "again"},
        {"opponent": "hunt", "placing": True, "turns": "salvo"},
        {"opponent": "random"},
    ],
)


def ocean_file(tmp_path, rows, cols, sizes):
    ships = ", ".join(f"{{name = 'Ship {index}', size = {size}}}" for index, size in enumerate(sizes))
    (tmp_path / "ocean.toml").write_text(f"rows = {rows}\ncols = {cols}\nship = [{ships}]")
    return tmp_path / "ocean.toml"


@each_kind
def test_it_passes_gymnasiums_checks(options):
    check_env(gymnasium.make(ID, render_mode="rgb_array", **options).unwrapped)


@each_kind
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_native_batch_equals_gymnasiums_own_and_pickles(options, mode):
    options = {"preset": "small", **options}
    plain = gymnasium.make_vec(ID, 4, "sync", {"autoreset_mode": mode}, **options)
    native = gymnasium.make_vec(ID, 4, threads=3, autoreset_mode=mode, **options)
    expected, rng, endings = plain.reset(seed=7), np.random.default_rng(0), 0
    assert data_equivalence(native.reset(seed=7), expected, exact=True)
    for step in range(300):
        masks = expected[-1]["action_mask"]
        actions = random_legal(rng, masks if step % 9 else np.ones_like(masks))
        expected = plain.step(actions)
        assert data_equivalence(native.step(actions), expected, exact=True)
        endings += expected[2].sum()
        if step in (1, 150):
            native = pickle.loads(pickle.dumps(native))
    assert endings >= 8 and native.record(3) and native.game(3).moves == plain.call("game")[3].moves


@pytest.mark.parametrize("preset", ["small", "flotilla"])
@pytest.mark.parametrize("turns", ["single", "again", "salvo"])
@pytest.mark.parametrize("placing", [False, True])
def test_self_play_is_the_game_of_its_seed(preset, turns, placing):
    env, rng = (
        gymnasium.make(ID, preset=preset, turns=turns, placing=placing, opponent="self"),
        np.random.default_rng(0),
    )
    for seed in range(2):
        observation, info = env.reset(options={"level_seed": seed})
        game = Game("duel", preset, seed, turns=turns)
        level = game.level()
        for side in (0, 1):
            ships = []
            while placing and len(ships) < len(level["ships"]):
                assert info["side"] == side
                action = random_legal(rng, info["action_mask"])
                ships.append(ship_text(action, level))
                observation, _, _, _, info = env.step(action)
            game.apply("place " + (" ".join(ships) or "random"))
        while game.status == "playing":
            expected = Position(game.position())
            assert info["side"] == game.to_move
            assert np.array_equal(observation["observation"], expected.observation()["observation"])
            assert (
                np.flatnonzero(info["action_mask"]).tolist()
                == np.flatnonzero(expected.action_mask()).tolist()
            )
            action = random_legal(rng, info["action_mask"])
            game.apply(expected.action_text(action))
            observation, reward, terminated, _, info = env.step(action)
            assert reward == terminated == (game.winner is not None)
        assert (info["side"], info["outcome"], info["score"]) == (game.winner, "won", -winners_attacks(game))
        assert env.unwrapped.game().moves == game.moves


@pytest.mark.parametrize("preset", ["small", "apart"])
def test_the_last_ship_may_go_just_where_the_rules_allow(preset):
    env, rng = fogbound.Env("duel", preset=preset, placing=True), np.random.default_rng(0)
    level = Game("duel", preset).level()
    area = level["rows"] * level["cols"]

    def is_allowed(ships):
        try:
            Game("duel", preset).apply("place " + " ".join(ships))
        except IllegalAction:
            return False
        return True

    for seed in range(3):
        (observation, info), ships = env.reset(seed=seed), []
        for _ in level["ships"][1:]:
            action = random_legal(rng, info["action_mask"])
            ships.append(ship_text(action, level))
            observation, _, _, _, info = env.step(action)
        allowed = [is_allowed([*ships, ship_text(action, level)]) for action in range(area, 3 * area)]
        assert info["action_mask"].tolist() == [0] * area + allowed
        sizes = [ship["size"] for ship in level["ships"]]
        assert observation["observation"][-len(sizes) :].sum(axis=(1, 2)).tolist() == [*sizes[:-1], 0]


def test_a_ship_that_leaves_no_room_for_the_next_loses(tmp_path):
    env = fogbound.Env("duel", file=ocean_file(tmp_path, 1, 4, [2, 2]), placing=True)
    env.reset()
    _, reward, terminated, _, info = env.step(4 + 1)
    assert (reward, terminated, info["outcome"], info["score"]) == (-1, True, "lost", -np.inf)


def test_a_duel_that_is_lost_before_the_first_step_ends_there(tmp_path):
    env, outcomes = fogbound.Env("duel", file=ocean_file(tmp_path, 1, 1, [1])), set()
    for seed in range(10):
        assert env.reset(seed=seed)[1]["action_mask"].all()
        _, reward, terminated, _, info = env.step(0)
        outcomes.add((reward, terminated, info["outcome"]))
    assert outcomes == {(1, True, "won"), (-1, True, "lost")}


@pytest.mark.parametrize("opponent", ["random", "hard"])
def test_a_hint_places_a_fleet_of_its_own_and_plays_well(opponent):
    env = fogbound.Env("duel", preset="small", placing=True, opponent=opponent)
    env.reset(seed=0)
    while not (step := env.step(env.hint()[0]))[2]:
        assert step[1] == 0
    own, other = Game.from_record(env.record()).moves[:2]
    assert own != other and (opponent == "hard" or step[4]["outcome"] == "won")


@needs_program
def test_the_computer_plays_as_it_does_in_the_program():
    env = fogbound.Env("duel", preset="small", opponent="normal")
    env.reset(options={"level_seed": 5})
    for square in range(10):
        env.step(square)
    lines = "place random\n" + "".join(f"{square // 8} {square % 8}\n" for square in range(10))
    told = run_program("bot", "duel", "--preset", "small", "--opponent", "normal", "--seed", "5", input=lines)
    assert json.loads(told.splitlines()[-1])["view"] == env.game().view()


def test_bad_options_raise():
    for cause, options in [
        ("nobody", {"opponent": "nobody"}),
        ("no pool", {"pool_size": 5}),
        ("no mix", {"preset": ["small", "apart"]}),
        ("shaped", {"shaped": True}),
    ]:
        with pytest.raises(ValueError, match=cause):
            fogbound.Env("duel", **options)
    for game, option in [("duel", "turn"), ("planet", "turns")]:
        with pytest.raises(TypeError, match=f"no option '{option}'"):
            fogbound.VectorEnv(game, **{option: "salvo"})
