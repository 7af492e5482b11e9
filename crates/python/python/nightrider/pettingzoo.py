"""Any game as a PettingZoo environment. It needs the `pettingzoo` extra."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._native import Board, Rules
from .batch import Batch, Step

__all__ = ["env", "raw_env"]

Observation = dict[str, NDArray[Any]]
RENDER_MODES = ["ansi", "human"]


class raw_env(AECEnv[str, Observation, int | None]):
    """One game between `player_0`, who is White, and `player_1`, with the actions and planes of a Batch.

    Planes are the last axis, as in PettingZoo's own board games. An illegal action raises IllegalMoveError.
    """

    def __init__(
        self,
        game: str | Rules = "chess",
        *,
        fen: str | None = None,
        max_plies: int = 1000,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be None or one of {RENDER_MODES}, not {render_mode!r}")
        self.render_mode = render_mode
        self._batch = Batch(game, 1, fen=fen, max_plies=max_plies, auto_reset=False)
        name = f"nightrider_{self._batch.rules.name}_v0"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = ["player_0", "player_1"]
        planes, ranks, files = self._batch.observation_shape
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._batch.num_actions) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 255, (ranks, files, planes), np.uint8),
                action_mask=spaces.Box(0, 1, (self._batch.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def board(self) -> Board:
        """A copy of the game so far."""
        return self._batch.board(0)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._take(self._batch.reset(seed))

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the action can be None only once the game is over")
        self._take(self._batch.step([action]))
        if self.render_mode == "human":
            self.render()

    def _take(self, step: Step) -> None:
        self.agent_selection = self.possible_agents[step.players[0]]
        self.rewards = dict(zip(self.agents, step.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(self.agents, bool(step.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(step.truncated[0]))
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        step = self._batch.observe(self.possible_agents.index(agent))
        planes = np.ascontiguousarray(step.observations[0].transpose(1, 2, 0))
        return {"observation": planes, "action_mask": step.masks[0].view(np.int8)}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.board, end="\n\n")
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(game: str | Rules = "chess", **options: Any) -> AECEnv[str, Observation, int | None]:
    """A `raw_env` that also checks the order of its calls."""
    return OrderEnforcingWrapper(raw_env(game, **options))
