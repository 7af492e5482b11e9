"""Play-tests, in this process or over an executor."""

from __future__ import annotations

from . import _native
from ._native import Report, Rules

# Importing `typing` would take longer than all the rest of the package.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from concurrent.futures import Executor
    from os import PathLike

MAX_SHARDS = 1000


def playtest(
    game: str | Rules,
    games: int | None = None,
    *,
    seed: int | None = None,
    nodes: int | None = None,
    opening_plies: int | None = None,
    max_plies: int | None = None,
    net: str | PathLike[str] | None = "auto",
    threads: int = 1,
    executor: Executor | None = None,
    shard_size: int | None = None,
) -> Report:
    """Play a game against itself, and report on its design. The defaults are those of `nightrider playtest`.

    With an `executor`, each of its tasks plays `shard_size` games on `threads` threads. The report is the same
    however the work is spread.
    """
    rules = game if isinstance(game, Rules) else Rules(game)
    games = _native.DEFAULT_GAMES if games is None else games
    shard_size = max(4, games // MAX_SHARDS) if shard_size is None else shard_size
    if min(games, shard_size, threads) < 1:
        raise ValueError("games, shard_size and threads must each be at least 1")
    settings = (seed, nodes, opening_plies, max_plies)
    # The workers play with the net that is found here, whatever their own machines have.
    weights = _native.net_bytes(rules, net)
    if executor is None:
        return Report([_play_shard(rules, weights, settings, 0, games, threads)])
    futures = [
        executor.submit(_play_shard, rules, weights, settings, first, min(first + shard_size, games), threads)
        for first in range(0, games, shard_size)
    ]
    try:
        return Report([future.result() for future in futures])
    finally:
        for future in futures:
            future.cancel()


def _play_shard(
    rules: Rules,
    weights: bytes | None,
    settings: tuple[int | None, int | None, int | None, int | None],
    first: int,
    end: int,
    threads: int,
) -> str:
    return _native.play_shard(rules, weights, settings, first, end, threads)
