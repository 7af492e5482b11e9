"""Learning a game, in this process or over an executor."""

from __future__ import annotations

import os

from . import _native
from ._native import Rules

# Importing `typing` would take longer than all the rest of the package.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from concurrent.futures import Executor
    from typing import Any


def learn(
    game: str | Rules,
    minutes: float = 10,
    *,
    out: str | os.PathLike[str] | None = None,
    start_from: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    threads: int | None = None,
    seed: int = 1,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Callable[[dict[str, Any]], object] | None = None,
) -> dict[str, Any]:
    """Learn a game by self-play, as `nightrider learn` does, and return what its `--json` prints.

    With an `executor`, each round of self-play is `workers` tasks of one thread each, so give the number of cores
    that it has. Training and trials stay in this process. `progress` is given the figures after each round.
    """
    import json

    rules = game if isinstance(game, Rules) else Rules(game)
    threads = (os.cpu_count() or 1) if threads is None else threads
    tasks = threads if workers is None else workers
    if not 1 <= threads <= 1024 or tasks < 1:
        raise ValueError("threads must be 1 to 1024, and workers at least 1")
    if fresh and start_from is not None:
        raise ValueError("fresh and start_from exclude each other")

    def farm(assignment: bytes) -> list[bytes]:
        assert executor
        futures = [executor.submit(_practise, rules, assignment, number) for number in range(tasks)]
        try:
            return [future.result() for future in futures]
        finally:
            for future in futures:
                future.cancel()

    def report(figures: str) -> None:
        if progress:
            progress(json.loads(figures))

    spread = None if executor is None else farm
    result: dict[str, Any] = json.loads(
        _native.learn(rules, (minutes, threads, seed), (out, start_from, fresh), spread, report)
    )
    return result


def _practise(rules: Rules, assignment: bytes, number: int) -> bytes:
    return _native.practise(rules, assignment, number)
