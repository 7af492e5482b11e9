import copy
import pickle
import random
from xml.etree import ElementTree

import chess
import nightrider
import pytest
from nightrider import BLACK, WHITE, Board, Library, Move, Player, Rules

CAMELS = 'name = "camels"\nextends = "chess"\n[pieces]\nn = { name = "Camel", moves = "C" }\n'


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_python_chess(seed):
    ours, theirs, rng = Board(), chess.Board(), random.Random(seed)
    while not theirs.is_game_over():
        assert sorted(map(str, ours.legal_moves)) == sorted(map(str, theirs.legal_moves))
        assert (ours.fen(), ours.turn, ours.is_check()) == (theirs.fen(), theirs.turn, theirs.is_check())
        assert str(ours) == str(theirs)
        assert ours.outcome() is None
        move = rng.choice(sorted(theirs.legal_moves, key=str))
        for question in ("san", "is_capture", "gives_check"):
            assert getattr(ours, question)(move.uci()) == getattr(theirs, question)(move)
        assert ours.push_san(theirs.san(move)) == Move.from_uci(move.uci())
        theirs.push(move)
    assert ours.result() == theirs.result()
    while theirs.move_stack:
        assert ours.peek() == ours.pop() == theirs.pop().uci()
    assert ours == Board()


@pytest.mark.parametrize("game", nightrider.games())
def test_every_game_plays_pickles_and_draws(game, random_game):
    for board in random_game(game, 40):
        for move in board.legal_moves[:140:7]:
            assert board.uci(move) == board.uci(str(move)) == move
    twin = pickle.loads(pickle.dumps(board))
    assert twin.rules == board.rules
    assert (twin, twin.move_stack, twin.legal_moves) == (board, board.move_stack, board.legal_moves)
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    [(_, replayed)] = nightrider.read_pgn(board.pgn())
    assert replayed == board == eval(repr(board))
    reloaded = Board(game, board.fen(), chess960=board.chess960)
    assert (reloaded.fen(), reloaded.is_check()) == (board.fen(), board.is_check())


def test_a_move_is_its_text():
    move = Board("xiangqi").parse_uci("b3b10")
    assert (move.from_square, move.to_square) == ("b3", "b10")
    assert (Move("P@e4").from_square, Move("P@e4").to_square) == (None, "e4")
    assert (Move("roll3").from_square, Move("roll3").to_square) == (None, None)
    assert {move, "b3b10", eval(repr(move)), pickle.loads(pickle.dumps(move))} == {move}


def test_a_move_from_another_game_means_its_text():
    board = Board("capablanca")
    board.push(Board("chess").parse_san("e4"))
    assert board.piece_at("e4").id == "p"


def test_copies_are_independent_and_keep_their_history():
    board = Board()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        board.push(move)
    for twin in (board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert twin.outcome() is None
        assert twin.outcome(claim_draw=True).termination == "repetition"
        twin.pop()
    assert len(board.move_stack) == 8
    assert eval(repr(board)) == board != board.root()


@pytest.mark.parametrize(
    ("game", "text", "uci"), [("xiangqi", "C2=5", "h3e3"), ("shogi", "P-76", "c3c4"), ("janggi", "H02-83", "b1c3")]
)
def test_a_move_is_read_in_the_games_own_notation(game: str, text: str, uci: str) -> None:
    board = Board(game)
    assert board.is_legal(text)
    assert board.why(text).legal
    assert board.uci(text) == board.parse_san(text) == board.copy().push_san(text) == uci
    board.push(text)
    assert board.peek() == uci


def test_a_take_back_gives_no_second_roll() -> None:
    board, faces = Board("marad"), []
    for _ in range(12):
        faces.append(board.roll(7))
        board.push(board.legal_moves[0])
    assert len(set(faces)) > 1
    for face in reversed(faces):
        board.take_back()
        assert board.roll(7) == face
    assert board.pop() == f"roll{faces[0]}"
    assert board.roll(7) == faces[0]


def test_a_take_back_undoes_the_reply_too() -> None:
    board = Board()
    for move in ["e4", "e5", "Nf3", "Nc6"]:
        board.push(move)
    board.take_back(WHITE)
    assert (board.move_stack, board.roll(1)) == (["e2e4", "e7e5"], None)
    with pytest.raises(IndexError, match="no move"):
        board.root().take_back()


def test_hands_and_events():
    board = Board("shogi")
    board.push("c3c4")
    board.push("g7g6")
    events = board.events("b2h8+")
    assert {event.kind for event in events} == {"moved", "captured", "hand-gained", "transformed"}
    assert pickle.loads(pickle.dumps(events)) == events
    board.push("b2h8+")
    assert (board.hand(WHITE), board.hand(BLACK)) == ({"b": 1}, {})
    assert board.piece_map()["h8"].promoted_from == "b"


def test_chess960_survives_a_pickle():
    board = Board("chess", "4k3/8/8/8/8/8/8/RK6 w A - 0 1", chess960=True)
    board.push("O-O-O")
    assert pickle.loads(pickle.dumps(board)).move_stack == ["b1a1"]
    assert len({Board.shuffled("fischerandom", seed).fen() for seed in range(10)}) > 5


def test_rules_are_values(tmp_path):
    path = tmp_path / "camels.toml"
    path.write_text(CAMELS)
    board = Board(Rules.from_file(path))
    replaced = Rules.from_text(CAMELS.replace('"C"', '"Z"'))
    assert board.rules == Rules.from_text(CAMELS) != replaced
    assert hash(board.rules) == hash(Rules.from_text(CAMELS))
    assert "b1c4" in board.legal_moves
    assert "b1d4" in Board(replaced).legal_moves


def test_a_library_holds_many_games():
    library = Library()
    library.add_text("[good:chess]\ncastling = false\n[bad:chess]\ncastlng = false\n", "variants.ini")
    assert library.names() == ["good", "bad"]
    assert library.load("good").name == "good"
    assert library.check()[0].startswith("variants.ini:4:1")
    with pytest.raises(nightrider.RulesError, match="2 games"):
        library.load()
    [(tags, board)] = nightrider.read_pgn('[Variant "good"]\n\n1. e4 *', library)
    assert (tags["Variant"], board.rules.name) == ("good", "good")


def test_the_player_mates():
    found = Player().search(Board("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), depth=4)
    assert (found.move, found.mate, found.score) == ("a1a8", 1, None)
    assert Player("easy").search(Board("chess", "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1")).move is None


def test_perft():
    assert [Board().perft(depth) for depth in range(5)] == [1, 20, 400, 8902, 197281]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Board("xianqi"), nightrider.RulesError, "did you mean `xiangqi`"),
        (lambda: Board(7), TypeError, "a name or Rules"),
        (lambda: Board("chess", "8/8 w"), nightrider.FenError, "ranks"),
        (lambda: Board().push("e2e5"), nightrider.IllegalMoveError, "e2e5"),
        (lambda: Board().push(Board("chess", "k7/8/8/8/8/8/8/K6R w").parse_san("Rh8")), ValueError, "h1h8"),
        (lambda: Board().push("hello"), nightrider.InvalidMoveError, "hello"),
        (lambda: Board().push(None), TypeError, "a Move or text"),
        (
            lambda: Board("chess", "k7/8/8/8/8/8/P7/KN3N2 w").push("Nd2"),
            nightrider.AmbiguousMoveError,
            "b1d2",
        ),
        (lambda: Board().pop(), IndexError, "no move"),
        (lambda: Board().piece_at("z9"), nightrider.Error, "z9"),
        (lambda: Rules("chess").piece_svg("z"), nightrider.Error, "no piece `z`"),
        (lambda: Rules.from_text(CAMELS.replace('"C"', '"C("')), nightrider.RulesError, "line 4"),
        (lambda: Rules.from_text(""), nightrider.RulesError, "."),
        (lambda: Rules.from_file("no-such-file.toml"), FileNotFoundError, "no-such-file"),
        (lambda: nightrider.read_pgn("1. e4 e4 *"), nightrider.PgnError, "e4"),
        (lambda: Player(11), ValueError, "10"),
        (lambda: Player(hash_mb=10**9), ValueError, "hash_mb"),
        (lambda: Player().search(Board(), time=float("nan")), ValueError, "seconds"),
    ],
)
def test_bad_input_raises(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert type(pickle.loads(pickle.dumps(raised.value))) is raised.type


def test_a_file_name_is_sent_to_from_file() -> None:
    with pytest.raises(nightrider.RulesError, match="from_file"):
        Board("lantern.toml")


def test_text_shows_a_flipped_piece_as_a_fen_does() -> None:
    assert str(Board("shogi", "4k4/9/9/9/9/9/9/9/+P3K4[] w")).splitlines()[-1].split()[0] == "+P"
