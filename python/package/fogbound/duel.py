"""Battleship's duel as a PettingZoo environment. It needs `pip install "./python[pettingzoo]"`."""

from os import PathLike
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from fogbound import _frames, _seeds
from fogbound._episodes import duel_space
from fogbound._native import Duel, Game, read_text
from fogbound.position import Observation

AGENTS = ("player_0", "player_1")
RENDER_MODES = ["human", *_frames.RENDER_MODES]


class DuelEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types.
    """Two agents attack each other's fleet, in turns. The action `row * cols + col` attacks that square.

    With `placing`, each agent first places its ships, one in a step.
    """

    metadata = {
        **_frames.METADATA,
        "render_modes": RENDER_MODES,
        "name": "fogbound_duel_v0",
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        preset: str | None = None,
        file: str | PathLike[str] | None = None,
        turns: str = "single",
        announce: str | None = None,
        placing: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = _frames.checked_mode(render_mode, RENDER_MODES)
        self.np_random = seeding.np_random()[0]
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self._duel = Duel((preset, None if file is None else read_text(file), turns, announce), placing)
        first = self.observe(AGENTS[0])
        # Each agent has its own spaces, so that each can be seeded.
        self.observation_spaces = {
            agent: duel_space(first["observation"].shape, len(first["action_mask"])) for agent in AGENTS
        }
        self.action_spaces = {agent: spaces.Discrete(len(first["action_mask"])) for agent in AGENTS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The option `fleets` gives an agent's `place` action by its name."""
        if seed is not None:
            self.np_random = seeding.np_random(seed)[0]
        fleets = (options or {}).get("fleets", {})
        if not isinstance(fleets, dict) or not all(
            agent in AGENTS and str(action).lower().startswith("place") for agent, action in fleets.items()
        ):
            raise ValueError(f"fleets must be like {{'player_0': 'place 0 0 h ...'}}, not {fleets!r}")
        self._duel = self._duel.next(
            _seeds.draw_seed(self.np_random), [fleets.get(agent) for agent in AGENTS]
        )
        self.agents = list(AGENTS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0), dict.fromkeys(AGENTS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(AGENTS, False), dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self._pass_the_turn(self._duel.to_move())

    def observe(self, agent: str) -> Observation:
        return self._duel.observe(AGENTS.index(agent))

    def step(self, action: SupportsIndex | None) -> None:
        """An illegal action loses the duel, as it does for a bot."""
        agent = self._agent()
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the action can be None only after the end")
        self._pass_the_turn(self._duel.step(action))
        if self.render_mode == "human":
            self.render()

    def _pass_the_turn(self, side_to_move: int | None) -> None:
        if side_to_move is not None:
            self.agent_selection = AGENTS[side_to_move]
            return
        for side, agent in enumerate(AGENTS):
            outcome, score = self._duel.ending(side)
            self.rewards[agent] = 1.0 if outcome == "won" else -1.0
            self.terminations[agent] = True
            self.infos[agent] = {"outcome": outcome, "score": score}
        self._accumulate_rewards()

    def _agent(self) -> str:
        if not self.agents:
            raise ValueError("no duel is in play; call reset")
        return self.agent_selection

    def computer_action(self, skill: str = "normal") -> int:
        """What the computer opponent of this skill would do in the place of the agent to move."""
        self._agent()
        return self._duel.computer_action(skill)

    def game(self) -> Game:
        """A copy of the duel as a `Game`. A fleet is in it once all its ships are placed."""
        return self._duel.game()

    def record(self) -> str:
        """The JSON that `fogbound replay --file` opens. It holds both fleets."""
        return self.game().record()

    def render(self) -> Any:
        """Both fleets, with the attacks on them. The mode "human" prints them."""
        if self.render_mode is None:
            return None
        oceans, ships = [], len(self.game().level()["ships"])
        for agent in AGENTS:
            planes = self.observe(agent)["observation"]
            oceans.append(np.array(list(".oSX"))[planes[-ships - 1] + 2 * planes[-ships:].any(axis=0)])
        rows = [" ".join([*left, " ", *right]) for left, right in zip(*oceans, strict=True)]
        text = "\n".join([*rows, f"The fleets of {AGENTS[0]} and {AGENTS[1]}\n"])
        if self.render_mode == "human":
            print(text)
            return None
        return text if self.render_mode == "ansi" else _frames.draw_grid(text)

    def close(self) -> None:
        """There is nothing to release."""


env = DuelEnv
