"""Learns Encounter with sb3-contrib's MaskablePPO. It needs `pip install "./python[sb3]"`.

python train_maskable_ppo.py model.zip
fogbound eval encounter --keep-process --startup 60 -- python train_maskable_ppo.py model.zip --play
"""

import argparse
import time
from pathlib import Path
from typing import Any

import fogbound
import gymnasium
import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

ID = "fogbound/Encounter-v1"


class Features(BaseFeaturesExtractor):
    """Who is where, and the status as parts of its bounds. What the areas favour never changes."""

    def __init__(self, space: spaces.Dict) -> None:
        board, status = space["board"], space["status"]
        assert isinstance(board, spaces.Box) and isinstance(status, spaces.Box)
        super().__init__(space, 2 * board.shape[2] + status.shape[0])
        # A quality seldom holds over a quarter of all the points.
        self.scale = torch.as_tensor(4 / status.high)

    def forward(self, observation: dict[str, torch.Tensor]) -> torch.Tensor:
        return torch.cat(
            [observation["board"][:, 0, :2].flatten(1), observation["status"] * self.scale], dim=1
        )


class RewardPoints(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Also rewards each point taken from the foe, since a beginner seldom wins."""

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(**options)
        self.points = sum(observation["status"][:5].tolist())
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        before, self.points = self.points, sum(observation["status"][:5].tolist())
        return observation, float(reward) + (self.points - before) / 50, terminated, truncated, info


def choose(
    model: MaskablePPO, observation: dict[str, NDArray[np.generic]], masks: NDArray[np.bool_]
) -> NDArray[np.generic]:
    return np.asarray(model.predict(observation, action_masks=masks, deterministic=True)[0])


def win_rate(model: MaskablePPO, games: int) -> float:
    """On the levels of `fogbound eval --seed 0`. Training draws its own from all 2**64 seeds."""
    envs = gymnasium.make_vec(ID, games)
    observations, info = envs.reset(options={"level_seed": 0})
    is_playing, wins = np.ones(games, np.bool_), 0
    while is_playing.any():
        # An environment whose game has just ended has no legal action, and ignores the one that it gets.
        masks = (info["action_mask"] == 1) | ~is_playing[:, None]
        observations, rewards, terminated, truncated, info = envs.step(choose(model, observations, masks))
        wins += np.count_nonzero(is_playing & (rewards > 0))
        is_playing &= ~(terminated | truncated)
    return float(wins / games)


def train(path: Path, steps: int, games: int, seed: int) -> None:
    start = time.process_time()
    model = MaskablePPO(
        "MultiInputPolicy",
        make_vec_env(ID, 64, wrapper_class=RewardPoints),
        learning_rate=lambda remaining: 3e-3 * remaining,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        gae_lambda=0.8,
        ent_coef=0.01,
        policy_kwargs={"features_extractor_class": Features, "net_arch": [128, 128]},
        seed=seed,
        device="cpu",
    )
    print(f"Win rate before: {win_rate(model, games):.1%}", flush=True)
    model.learn(steps)
    print(f"Win rate after: {win_rate(model, games):.1%}")
    print(f"CPU time: {time.process_time() - start:.0f} s")
    model.save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path, help="the file to save the model in, or with --play to load")
    parser.add_argument("--play", action="store_true", help="play as a bot, on standard input and output")
    parser.add_argument("--steps", type=int, default=1_000_000, help="how long to train")
    parser.add_argument("--games", type=int, default=2000, help="how many games measure the win rate")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    # The network is too small to gain from more.
    torch.set_num_threads(1)
    if options.play:
        model = MaskablePPO.load(options.model, device="cpu")
        fogbound.run_bot(lambda observation, mask: choose(model, observation, mask), version=1)
    else:
        train(options.model, options.steps, options.games, options.seed)


if __name__ == "__main__":
    main()
