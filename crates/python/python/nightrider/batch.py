"""Many games stepped at once, as NumPy arrays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Board, Move, Rules

__all__ = ["Batch", "Step"]


class Step(NamedTuple):
    """What the players see next, and what the last actions brought. Each array has a row for each game."""

    observations: NDArray[np.uint8]
    """Planes by ranks by files, from the side of the player to act."""
    masks: NDArray[np.bool_]
    """Which actions are legal."""
    players: NDArray[np.uint8]
    """Who acts next: 0 for White, 1 for Black."""
    rewards: NDArray[np.float32]
    """White's and Black's: 1 and -1 on the step that wins a game, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """The game has ended by its rules."""
    truncated: NDArray[np.bool_]
    """The game has been cut off at `max_plies`."""


class Batch:
    """`size` games of one kind, each of which takes an action on every step.

    With `auto_reset`, a game that ends starts again at once, so the step that reports the end shows the new
    game. Without it, the game stays as it ended, has no legal action, and ignores those that it is given.
    Games start from `fen`, or else from the game's start position, shuffled if the game deals its pieces.
    """

    def __init__(
        self,
        game: str | Rules,
        size: int,
        *,
        seed: int = 0,
        fen: str | None = None,
        max_plies: int = 1000,
        auto_reset: bool = True,
    ) -> None:
        self._games = _native.Games(game, size, seed, fen, max_plies, auto_reset)
        self._size = size
        self.rules: Rules = self._games.rules
        self.action_names: list[str] = self._games.action_names()
        self.plane_names: list[str] = self._games.plane_names()
        self.num_actions: int = len(self.action_names)
        self.observation_shape: tuple[int, int, int] = (
            len(self.plane_names),
            self.rules.ranks,
            self.rules.files,
        )

    def __len__(self) -> int:
        return self._size

    def reset(self, seed: int | None = None) -> Step:
        """Start every game again. Without a seed, the random numbers carry on from where they were."""
        self._games.reset(seed)
        return self.observe()

    def step(self, actions: ArrayLike) -> Step:
        """Take one action in each game. If any is illegal, raise IllegalMoveError and change nothing."""
        array = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False)
        if array.shape != (self._size,):
            raise ValueError(f"expected {self._size} actions, one for each game, but got shape {array.shape}")
        self._games.step(array.tobytes())
        return self.observe()

    def observe(self, player: int | None = None) -> Step:
        """The latest step again, or that step as `player` sees it, with no legal action out of turn."""
        array = np.frombuffer(self._games.observe(player), np.uint8)
        split = len(array) - self._size * self.num_actions
        players, white, black, terminated, truncated = np.frombuffer(self._games.status(), np.int8).reshape(-1, 5).T
        return Step(
            array[:split].reshape(self._size, *self.observation_shape),
            array[split:].view(np.bool_).reshape(self._size, self.num_actions),
            players.astype(np.uint8),
            np.stack([white, black], axis=1, dtype=np.float32),
            terminated.astype(np.bool_),
            truncated.astype(np.bool_),
        )

    def sample(self) -> NDArray[np.int64]:
        """A legal action for each game: the next part of an open move, each as likely as any other."""
        return np.frombuffer(self._games.sample(), np.int64)

    def board(self, index: int) -> Board:
        """A copy of one game, with its moves so far."""
        return self._games.board(index)

    def actions_for(self, index: int, move: Move | str) -> list[int]:
        """The actions that make a move in one game, one a step."""
        return self._games.actions_for(index, move)
