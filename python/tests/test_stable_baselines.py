import json
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from common import IDS, needs_program, run_program

sb3_contrib = pytest.importorskip("sb3_contrib")
import torch  # noqa: E402
from stable_baselines3 import PPO  # noqa: E402
from stable_baselines3.common.env_checker import check_env  # noqa: E402
from stable_baselines3.common.env_util import make_vec_env  # noqa: E402

torch.set_num_threads(1)
BRIEF = {"n_steps": 64, "n_epochs": 1, "device": "cpu", "seed": 0}
EXAMPLE = Path(__file__).parents[1] / "examples" / "train_maskable_ppo.py"


# Its checker takes every array with three axes for a picture, and warns that ours is a poor one.
@pytest.mark.filterwarnings("ignore:.*image")
@pytest.mark.parametrize("name", IDS)
def test_it_passes_the_checker_and_makes_a_vec_env(name):
    check_env(gymnasium.make(name))
    envs = make_vec_env(name, 2)
    assert len(envs.reset()["board"]) == 2 and envs.render().shape[2] == 3


@pytest.mark.parametrize("name", [name for name in IDS if name != "fogbound/StrangePlanet-v0"])
def test_ppo_trains_from_the_id_alone(name):
    model = PPO("MultiInputPolicy", name, **BRIEF)
    before = model.policy.parameters_to_vector()
    assert (model.learn(128).policy.parameters_to_vector() != before).any()


@pytest.mark.parametrize("name", IDS[3:])
def test_maskable_ppo_takes_only_legal_actions(name):
    model = sb3_contrib.MaskablePPO("MultiInputPolicy", make_vec_env(name, 2), **BRIEF).learn(128)
    game = model.get_env().envs[0].unwrapped.game()
    assert game.moves and not model.rollout_buffer.action_masks.all()
    for mask, action in zip(model.rollout_buffer.action_masks, model.rollout_buffer.actions, strict=True):
        assert mask[int(action[0])]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The example's model after a short training, and its win rates before and after."""
    model = tmp_path_factory.mktemp("example") / "model.zip"
    printed = subprocess.check_output([sys.executable, EXAMPLE, model, "--steps", "200000"], text=True)
    return model, *map(float, re.findall(r"([\d.]+)%", printed))


def test_the_example_learns(trained):
    _, before, after = trained
    assert after > before + 5


@needs_program
def test_the_examples_model_plays_under_eval(trained):
    bot = [sys.executable, EXAMPLE, trained[0], "--play"]
    report = json.loads(
        run_program("eval", "encounter", "--games", "2", "--timeout", "120", "--json", "--", *bot)
    )
    assert (report["games"], report["forfeited"]) == (2, 0)
