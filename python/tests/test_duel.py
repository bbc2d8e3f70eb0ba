import json
import os
import pickle
import subprocess
import sys

import fogbound
import numpy as np
import pytest
from common import needs_program, random_legal, run_program, winners_attacks
from gymnasium.utils.env_checker import data_equivalence

pytest.importorskip("pettingzoo")
from fogbound.duel import DuelEnv  # noqa: E402
from pettingzoo.test import api_test, render_test, seed_test  # noqa: E402

FLEETS = {"player_0": "place 0 0 h 2 0 h 4 0 v", "player_1": "place 0 7 v 7 0 h 3 3 h"}
HIT, FIRST_SINKING, PENDING, INCOMING, FIRST_SHIP = 2, 3, 6, 7, 8


def play(env, choose):
    """Plays to the end, and returns each agent's reward."""
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else choose(agent, observation))
    return rewards


def squares(env, agent, plane):
    return np.flatnonzero(env.observe(agent)["observation"][plane]).tolist()


# It says these of every game that has an action mask, apart from PettingZoo's own.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("turns", ["single", "again", "salvo"])
@pytest.mark.parametrize("options", [{}, {"preset": "flotilla", "announce": "sunk-size"}, {"placing": True}])
def test_it_passes_pettingzoos_checks(turns, options):
    def make(**more):
        return DuelEnv(turns=turns, **options, **more)

    api_test(make())
    seed_test(make)
    render_test(make)


def test_each_agent_sees_its_own_fleet_and_the_answers_to_its_salvo():
    env = DuelEnv(preset="small", turns="salvo", render_mode="ansi")
    env.reset(seed=0, options={"fleets": FLEETS})
    if env.agent_selection == "player_1":
        for square in (61, 62, 63):
            env.step(square)
    assert [squares(env, "player_0", FIRST_SHIP + ship) for ship in range(3)] == [
        [0, 1, 2, 3],
        [16, 17, 18],
        [32, 40],
    ]
    env.step(27)
    env.step(28)
    assert (squares(env, "player_0", PENDING), squares(env, "player_0", HIT)) == ([27, 28], [])
    assert squares(env, "player_1", PENDING) == squares(env, "player_1", INCOMING) == []
    assert (
        env.observe("player_0")["action_mask"].sum() == 62
        and not env.observe("player_1")["action_mask"].any()
    )
    env.step(0)
    assert (squares(env, "player_0", HIT), squares(env, "player_0", FIRST_SINKING + 2)) == ([27], [28])
    assert (env.agent_selection, squares(env, "player_1", INCOMING)) == ("player_1", [0, 27, 28])
    assert env.render().splitlines()[0] == "S S S S . . . .   o . . . . . . S"


def test_an_observation_holds_nothing_of_the_other_fleet():
    env, seen = DuelEnv(preset="small"), []
    for other in [FLEETS["player_1"], "place random"]:
        env.reset(seed=0, options={"fleets": {**FLEETS, "player_1": other}})
        seen.append(env.observe("player_0"))
    assert data_equivalence(*seen, exact=True)


@pytest.mark.parametrize("turns", ["single", "salvo"])
def test_the_computer_beats_a_random_player(turns):
    def choose(agent, observation):
        if agent == "player_1":
            return env.computer_action("hard")
        return rng.choice(np.flatnonzero(observation["action_mask"]))

    env, rng = DuelEnv(preset="small", turns=turns), np.random.default_rng(0)
    for seed in range(3):
        env.reset(seed=seed)
        assert play(env, choose) == {"player_0": -1, "player_1": 1}
        assert "resign" not in env.record()


def test_an_illegal_attack_loses_and_a_copy_goes_on():
    env = DuelEnv()
    env.reset(seed=1)
    first = env.agent_selection
    env.step(0)
    other = pickle.loads(pickle.dumps(env))
    for each in (env, other):
        assert play(each, lambda *_: 0)[first] == -1
    assert env.record() == other.record()


@pytest.mark.parametrize("placing", [False, True])
@pytest.mark.parametrize("turns", ["single", "again", "salvo"])
def test_both_agents_see_what_a_bot_would(placing, turns):
    env, rng = DuelEnv(preset="small", turns=turns, placing=placing), np.random.default_rng(0)
    env.reset(seed=0)
    while not env.terminations["player_0"]:
        env = pickle.loads(pickle.dumps(env))
        env.step(random_legal(rng, env.last()[0]["action_mask"]))
        game = env.game()
        for side, agent in enumerate(env.agents if len(game.moves) >= 2 else []):
            seen, expected = env.observe(agent), fogbound.Position(game.position(side)).observation()
            assert np.array_equal(seen["observation"], expected["observation"])
            assert np.array_equal(*(np.flatnonzero(each["action_mask"]) for each in (seen, expected)))
    assert env.infos[f"player_{game.winner}"] == {"outcome": "won", "score": -winners_attacks(game)}
    assert env.infos[f"player_{1 - game.winner}"] == {"outcome": "lost", "score": -np.inf}


def test_an_agent_places_its_ships_unseen_unless_it_is_given_a_fleet():
    env = DuelEnv(preset="small", placing=True)
    env.reset(seed=0, options={"fleets": {"player_1": FLEETS["player_1"]}})
    unaware = env.observe("player_1")
    for action in [64 + 0, 64 + 16]:
        env.step(action)
        assert data_equivalence(env.observe("player_1"), unaware, exact=True)
    clashing = pickle.loads(pickle.dumps(env))
    env.step(128 + 32)
    assert env.game().moves == [FLEETS["player_1"], FLEETS["player_0"]]
    clashing.step(64 + 1)
    assert clashing.rewards == {"player_0": -1, "player_1": 1}


def test_bad_options_and_actions_raise():
    for options in [{"preset": "huge"}, {"turns": "twice"}, {"announce": "all"}, {"render_mode": "film"}]:
        with pytest.raises(ValueError, match=next(iter(options.values()))):
            DuelEnv(**options)
    env = DuelEnv()
    with pytest.raises(ValueError, match="call reset"):
        env.step(0)
    for fleets in [{"player_2": "place random"}, {"player_0": "resign"}, "place random", FLEETS]:
        with pytest.raises(ValueError, match="fleet"):
            env.reset(options={"fleets": fleets})
    env.reset()
    for act in [lambda: env.step(100), lambda: env.step(None), lambda: env.computer_action("best")]:
        with pytest.raises(ValueError, match="action|skill"):
            act()


@needs_program
def test_the_program_replays_its_record(tmp_path):
    env = DuelEnv(preset="small")
    env.reset(seed=0)
    rewards = play(env, lambda *_: env.computer_action("easy"))
    (tmp_path / "duel.json").write_text(env.record())
    assert f"{max(rewards, key=rewards.get)} sank the whole fleet" in run_program(
        "replay", "--file", tmp_path / "duel.json"
    )


@needs_program
def test_a_policy_plays_the_program_as_a_bot():
    script = "import fogbound; fogbound.run_bot(lambda observation, mask: mask.argmax(), version=1)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = [os.environ["FOGBOUND"], "bot", "duel", "--turns", "salvo", "--opponent", "easy", "--seed", "1"]
    with (
        subprocess.Popen(command, **pipes) as game,
        subprocess.Popen([sys.executable, "-c", script], **pipes) as bot,
    ):
        line = game.stdout.readline()
        level = json.loads(line)["level"]
        while json.loads(line)["status"] == "playing":
            bot.stdin.write(line)
            game.stdin.write(bot.stdout.readline())
            line = game.stdout.readline()
    assert fogbound.Position(json.loads(line), level).observation() in DuelEnv().observation_space("player_0")
