import random

import nightrider
import numpy as np
import pytest
from nightrider.batch import Batch
from nightrider.pettingzoo import env
from pettingzoo.test import api_test, seed_test


def legal_names(batch):
    return {batch.action_names[action] for action in np.flatnonzero(batch.observe().masks[0])}


@pytest.mark.parametrize("game", nightrider.games())
def test_every_legal_move_has_its_own_actions(game):
    batch, rng = Batch(game, 1, auto_reset=False), random.Random(1)
    step = batch.reset()
    for _ in range(30):
        board = batch.board(0)
        assert step.terminated[0] == board.is_game_over(claim_draw=True)
        if step.terminated[0]:
            break
        assert step.players[0] == (not board.turn)
        legal = board.legal_moves
        moves = rng.sample(legal, min(len(legal), 60))
        routes = [tuple(batch.actions_for(0, move)) for move in moves]
        assert len(set(routes)) == len(moves)
        if len(moves) == len(legal):
            assert {route[0] for route in routes} == set(np.flatnonzero(step.masks[0]))
        for action in routes[0]:
            assert step.masks[0, action]
            step = batch.step([action])
        assert batch.board(0).move_stack[len(board.move_stack)] == moves[0]


def test_chess_has_a_compact_index_and_promotes_in_two_steps():
    batch = Batch("chess", 1, fen="7k/8/8/8/8/8/p7/7K b - - 0 1")
    assert batch.num_actions == 4 + 64 + 6 + 1792
    step = batch.step([batch.action_names.index("a7a8")])
    assert legal_names(batch) == {"Q", "R", "B", "N"}
    assert step.players[0] == 1
    assert step.observations[0, batch.plane_names.index("chosen to"), 7, 0] == 1
    batch.step([batch.action_names.index("R")])
    assert batch.board(0).move_stack == ["a2a1r"]


def test_planes_show_the_position_from_the_movers_side():
    batch = Batch("crazyhouse", 1, fen="4k3/8/8/8/3pP3/8/8/4K2R[NNq] b K e3 0 9")
    planes = dict(zip(batch.plane_names, batch.reset().observations[0], strict=True))
    marked = {name: np.argwhere(plane).tolist() for name, plane in planes.items() if 0 < plane.sum() < 64}
    assert marked == {
        "own k": [[0, 4]],
        "own p": [[4, 3]],
        "enemy p": [[4, 4]],
        "enemy k": [[7, 4]],
        "enemy r": [[7, 7]],
        "unmoved": [[7, 4], [7, 7]],
        "en passant": [[5, 4]],
    }
    filled = {name: plane[0, 0] for name, plane in planes.items() if plane.all()}
    assert filled == {"black to move": 1, "own hand q": 1, "enemy hand n": 2}


def test_a_win_is_rewarded_and_the_game_restarts():
    batch = Batch("chess", 2, fen="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    first = batch.reset()
    step = batch.step([batch.action_names.index(name) for name in ("a1a8", "a1a2")])
    assert step.rewards.tolist() == [[1, -1], [0, 0]]
    assert (step.terminated.tolist(), step.players.tolist()) == ([True, False], [0, 1])
    assert (step.observations[0] == first.observations[0]).all()
    assert not np.shares_memory(step.observations, first.observations)


def test_long_games_are_truncated():
    batch = Batch("chess", 3, max_plies=2)
    assert [batch.step(batch.sample()).truncated.all() for _ in range(4)] == [False, True, False, True]


@pytest.mark.parametrize("game", ["marad", "fischerandom"])
def test_seeds_decide_dice_and_deals(game):
    def run(seed):
        batch = Batch(game, 8)
        batch.reset(seed)
        return b"".join(batch.step(batch.sample()).observations.tobytes() for _ in range(20))

    assert run(1) == run(1) != run(2)


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (0, nightrider.IllegalMoveError),
        (-1, nightrider.IllegalMoveError),
        (2**40, ValueError),
        (1.5, TypeError),
    ],
)
def test_a_bad_action_changes_nothing(action, error):
    batch = Batch("chess", 2)
    with pytest.raises(error):
        batch.step([batch.sample()[0], action])
    assert batch.board(0).move_stack == []


def test_bad_sizes_are_refused():
    for size in (0, 10**9):
        with pytest.raises(ValueError, match="size must be"):
            Batch("chess", size)
    with pytest.raises(ValueError, match="expected 2 actions"):
        Batch("chess", 2).step([1])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", ["chess", "shogi", "marad", "duck", "jesonmor"])
def test_pettingzoo_accepts_the_wrapper(game):
    api_test(env(game, max_plies=80), num_cycles=200)
    seed_test(lambda: env(game), num_cycles=20)


def test_pettingzoo_pays_both_players():
    game = env("chess", fen="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    game.reset()
    game.step(Batch("chess", 1).action_names.index("a1a8"))
    rewards = {}
    for agent in game.agent_iter():
        rewards[agent] = game.last()[1]
        game.step(None)
    assert rewards == {"player_0": 1, "player_1": -1}
