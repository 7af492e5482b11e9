"""Invents variants.ini games from random options, and records how pyffish plays them.

The `differential` test of this package replays the records; see docs/importing.md.
"""

import argparse
import configparser
import gzip
import json
import multiprocessing
import random
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import pyffish

BUILT_IN = Path(__file__).parents[2] / "src/ini/built-in.ini"
SECONDS_A_GAME = 20
MOST_MOVES = 1500
Options = dict[str, str]


@dataclass
class Parent:
    """What the options of a child must fit."""

    name: str
    options: Options
    files: int
    ranks: int
    letters: str
    rng: random.Random

    def some(self, most: int = 3) -> str:
        return "".join(self.rng.sample(self.letters, self.rng.randint(1, min(most, len(self.letters)))))

    def one(self) -> str:
        return self.rng.choice(self.letters)

    def commoners(self) -> str:
        return self.letters.replace(self.options.get("king", "-")[0], "") or self.letters

    def region(self) -> str:
        def word() -> str:
            file, rank = chr(ord("a") + self.rng.randrange(self.files)), self.rng.randint(1, self.ranks)
            return self.rng.choice([f"*{rank}", f"*{rank}", f"{file}*", f"{file}{rank}"])

        return " ".join(word() for _ in range(self.rng.randint(1, 4)))

    def far_ranks(self, key: str) -> Options:
        depth = self.rng.randint(1, max(1, self.ranks // 2))
        white = " ".join(f"*{self.ranks - rank}" for rank in range(depth))
        return {f"{key}White": white, f"{key}Black": " ".join(f"*{rank + 1}" for rank in range(depth))}

    def regions(self, key: str) -> Options:
        return {f"{key}White": self.region(), f"{key}Black": self.region()}

    def pick(self, *values: object) -> str:
        return str(self.rng.choice(values))

    def switches(self, *keys: str) -> Options:
        return {key: self.pick("true", "false") for key in keys if self.rng.random() < 0.5}

    def betza(self) -> str:
        """Moves in the forms that Fairy-Stockfish plays, with each atom used once."""
        atoms = [
            ["W", "R", "R2", "R3", "pR", "gR"],
            ["F", "B", "B2", "pB", "gB"],
            ["N", "NN", "nN"],
            ["D", "nD"],
        ]
        atoms += [["A", "nA"], ["C", "Z", "nZ", "H", "G"]]
        directions = ["", "", "", "f", "b", "v", "s", "fs", "fh", "fl", "rb", "lv", "hr", "bs", "fb"]
        terms = [self.pick(*directions) + self.pick("", "", "m", "c") + self.pick(*forms) for forms in atoms]
        return "".join(self.rng.sample(terms, self.rng.randint(1, 3)))

    def holding(self, hand: str) -> Options:
        board, rest = pyffish.start_fen(self.name).split(" ", 1)
        return {"startFen": f"{board.split('[')[0]}[{hand.upper()}{hand}] {rest}"}


def custom_piece(p: Parent) -> Options:
    letter = p.rng.choice(p.commoners())
    choices = p.commoners().replace("p", "") or "-"
    return {"customPiece20": f"{letter}:{p.betza()}", "promotionPieceTypes": choices}


def custom_pawn(p: Parent) -> Options:
    moves = p.pick("fmWfcF", "fmFfcW", "fsmWfcF", "fK", "fmWfcFbmF") + p.pick("", "ifmnD", "ifmnA", "ifmR3")
    return {"customPiece21": f"p:{moves}", p.pick("pawnTypes", "pawnTypes", "promotionPawnTypes"): "p"}


def flips(p: Parent) -> Options:
    pairs = " ".join(":".join(p.rng.sample(p.commoners(), 2)) for _ in range(2) if len(p.commoners()) > 1)
    switches = p.switches("mandatoryPiecePromotion", "pieceDemotion", "piecePromotionOnCapture", "dropPromoted")
    if switches.get("pieceDemotion") == "true":
        switches["promotionPieceTypes"] = "-"
    return {"promotedPieceType": pairs or "-"} | switches | p.far_ranks("promotionRegion")


def extinction(p: Parent) -> Options:
    counts = {"extinctionPieceCount": p.pick(0, 0, 1), "extinctionOpponentPieceCount": p.pick(0, 0, 1, 2)}
    goal = {
        "extinctionValue": p.pick("win", "loss", "loss", "draw"),
        "extinctionPieceTypes": p.pick(p.some(), "*"),
    }
    return goal | counts | p.switches("extinctionClaim")


def pseudo_royal(p: Parent) -> Options:
    royal = {"extinctionPieceTypes": p.some(2), "extinctionPieceCount": p.pick(0, 0, 1)}
    return {"extinctionValue": "loss", "extinctionPseudoRoyal": "true"} | royal | p.switches("dupleCheck")


def flag(p: Parent) -> Options:
    goal = {"flagPiece": p.pick(p.one(), "*"), "flagPieceCount": p.pick(1, 1, 2)}
    return goal | p.far_ranks("flagRegion") | p.switches("flagMove", "flagPieceSafe", "flagPieceBlockedWin")


def drops(p: Parent) -> Options:
    switches = p.switches("capturesToHand", "dropLoop", "firstRankPawnDrops", "promotionZonePawnDrops", "dropChecks")
    hand = "".join(p.rng.choices(p.commoners(), k=3))
    return {"pieceDrops": "true", "capturesToHand": "true"} | switches | p.holding(hand)


def drop_limits(p: Parent) -> Options:
    limit = p.rng.choice(
        [
            {"dropNoDoubled": p.one(), "dropNoDoubledCount": p.pick(0, 1, 2)},
            {"mustDrop": "true", "mustDropType": p.pick("*", p.one())},
            {"enclosingDrop": p.pick("reversi", "ataxx", "snort", "top")},
            {"enclosingDropStart": p.region()},
            {"dropOppositeColoredBishop": "true"},
            {"sittuyinRookDrop": "true"},
            {"castlingDroppedPiece": "true"},
            p.regions("dropRegion"),
        ]
    )
    return drops(p) | limit


def mobility(p: Parent) -> Options:
    kinds = [key for key, value in p.options.items() if key in ("pawn", "knight", "rook", "queen", "king", "gold")]
    kind = p.pick(*kinds or ["rook"]).capitalize()
    return {f"mobilityRegion{colour}{kind}": f"{p.region()} {p.region()}" for colour in ("White", "Black")}


RULES: list[Callable[[Parent], Options]] = [
    *[custom_piece, custom_piece, custom_pawn, flips, flips, extinction, pseudo_royal, flag],
    *[drops, drop_limits, drop_limits, mobility],
    lambda p: {"king": f"k:K{p.pick('N', 'fD', 'mA', 'cN', 'mR2')}"} if p.options.get("king") == "k" else {},
    lambda p: {
        "commoner": "k",
        "castlingKingPiece": "k",
        "extinctionValue": "loss",
        "extinctionPieceTypes": "k",
    },
    lambda p: p.far_ranks("promotionRegion") | p.switches("mandatoryPawnPromotion", "immobilityIllegal"),
    lambda p: {"promotionLimit": f"{p.one()}:{p.pick(1, 2)}"} | p.far_ranks("promotionRegion"),
    lambda p: {"promotionPawnTypes": p.rng.choice(p.commoners())} | p.far_ranks("promotionRegion"),
    lambda p: {"sittuyinPromotion": "true"} | p.far_ranks("promotionRegion"),
    lambda p: {"doubleStep": "true"} | p.regions("doubleStepRegion"),
    lambda p: p.regions("tripleStepRegion") | p.regions("enPassantRegion"),
    lambda p: {"enPassantTypes": p.some()},
    lambda p: {"soldierPromotionRank": p.pick(1, 3, 5), "diagonalLines": p.region()},
    lambda p: {"castlingWins": p.pick("q", "KQkq", "Kk")} | p.switches("oppositeCastling"),
    lambda p: {"castlingKingsideFile": p.pick("f", "g", "h"), "castlingQueensideFile": p.pick("b", "c", "d")},
    lambda p: {"gating": "true", "seirawanGating": "true"} | p.holding(p.rng.choice(p.commoners())),
    lambda p: {"blastOnCapture": "true"} | p.switches("petrifyBlastPieces"),
    lambda p: {p.pick("blastImmuneTypes", "mutuallyImmuneTypes"): p.some()},
    lambda p: {"petrifyOnCaptureTypes": p.rng.choice(p.commoners())},
    lambda p: {"flipEnclosedPieces": p.pick("reversi", "ataxx", "quadwrangle")},
    lambda p: {"wallingRule": p.pick("static", "arrow", "past", "edge", "duck"), "wallingRegion": p.region()},
    lambda p: {p.pick("pass", "passWhite", "passOnStalemate"): "true"},
    lambda p: {p.pick("mustCapture", "flyingGeneral", "makpongRule", "immobilityIllegal", "twoBoards"): "true"},
    lambda p: {p.pick("bikjangRule", "shatarMateRule", "checkCounting", "adjudicateFullBoard"): "true"},
    lambda p: {"checking": "false"},
    lambda p: (
        {p.pick("connectN", "collinearN"): p.pick(3, 4), "connectPieceTypes": p.rng.choice(p.commoners())}
        | p.switches("connectHorizontal", "connectVertical", "connectDiagonal")
    ),
    lambda p: {"stalemateValue": p.pick("win", "loss"), "checkmateValue": p.pick("win", "loss", "draw")},
    lambda p: {
        "materialCounting": p.pick("unweighted", "whitedrawodds", "janggi"),
        "nMoveRule": p.pick(2, 4),
    },
    lambda p: {"nMoveRule": p.pick(3, 6), "nMoveRuleTypes": p.some()},
    lambda p: (
        {"nFoldRule": "2", "nFoldValue": p.pick("win", "loss", "draw")}
        | p.switches("nFoldValueAbsolute", "perpetualCheckIllegal")
    ),
    lambda p: {"countingRule": p.pick("makruk", "cambodian", "asean")},
]


def is_supported(options: Options) -> bool:
    """Whether Fairy-Stockfish plays this combination as its options describe."""

    def on(key: str) -> bool:
        return options.get(key, "-") not in ("-", "false", "none")

    king = on("king") and options.get("commoner") != options["king"][0]
    return not (
        (king and (on("blastOnCapture") or on("flipEnclosedPieces") or options.get("wallingRule") == "duck"))
        or ((king or on("extinctionPseudoRoyal")) and (on("blastImmuneTypes") or on("mutuallyImmuneTypes")))
        or (on("wallingRule") and any(map(on, ["pieceDrops", "gating", "pass", "passWhite", "passOnStalemate"])))
        or (on("unlimitedDrops") and "[" in options["startFen"])
        or (on("flagPieceSafe") and on("blastOnCapture"))
    )


def built_in_options() -> dict[str, Options]:
    parser = configparser.ConfigParser(delimiters="=")
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    parser.read(BUILT_IN)
    games: dict[str, Options] = {"": {}}
    for header in parser.sections():
        name, _, parent = header.partition(":")
        games[name] = games[parent] | dict(parser[header])
    del games[""]
    return games


def invent(rng: random.Random, games: dict[str, Options]) -> tuple[str, Options]:
    """A parent, and options that change it."""
    while True:
        name = rng.choice([*games, *["chess"] * 60, *["extinction"] * 25])
        placement = pyffish.start_fen(name).split(" ")[0]
        letters = "".join(sorted({letter for letter in placement.lower() if letter.isalpha()}))
        files = ord(games[name].get("maxFile", "h")) - ord("a") + 1
        parent = Parent(name, games[name], files, placement.count("/") + 1, letters, rng)
        options: Options = {}
        for rule in rng.sample(RULES, rng.randint(1, 4)):
            options |= rule(parent)
        # A replaced type that stays in the inherited list would be extinct from the start.
        if any(key.startswith("customPiece") for key in options) and "extinctionPieceTypes" in games[name]:
            options.setdefault("extinctionPieceTypes", games[name]["extinctionPieceTypes"])
        if is_supported(games[name] | options):
            return name, options


def ending(name: str, start: str, moves: list[str], state: dict[str, Any]) -> tuple[str, int] | None:
    """The reason and the value for the side to move, if the game is over or can be claimed."""
    over, value = pyffish.is_immediate_game_end(name, start, moves)
    if over:
        return "variant", value
    if not state["legal"]:
        return "checkmate" if state["check"] else "stalemate", pyffish.game_result(name, start, moves)
    over, value = pyffish.is_optional_game_end(name, start, moves)
    if over:
        return "no-progress" if pyffish.is_optional_game_end(name, state["fen"], [])[0] else "repetition", value
    return None


def play(name: str, rng: random.Random, length: int) -> dict[str, Any]:
    start = pyffish.start_fen(name)
    moves: list[str] = []
    plies: list[dict[str, Any]] = []
    while True:
        legal = sorted(set(pyffish.legal_moves(name, start, moves)))
        state = {"fen": pyffish.get_fen(name, start, moves), "legal": legal}
        state["check"] = pyffish.gives_check(name, start, moves)
        end = ending(name, start, moves, state)
        if end or len(moves) == length or len(legal) > MOST_MOVES:
            break
        # Captures, promotions and the like are where rules meet.
        sample = rng.sample(legal, min(3, len(legal)))
        eventful = [
            move for move in sample if move[-1] not in "0123456789" or pyffish.is_capture(name, start, moves, move)
        ]
        move = (eventful or sample)[0]
        plies.append(
            state | {"move": move, "san": pyffish.get_san(name, state["fen"], move, False, pyffish.NOTATION_SAN)}
        )
        moves.append(move)
    reason, value = end or ("unfinished", 0)
    for_white = value if " w " in state["fen"] else -value
    score = "*" if not end else "1-0" if for_white > 0 else "0-1" if for_white < 0 else "1/2-1/2"
    result = {"score": score, "reason": reason}
    return {
        "variant": name,
        "start": start,
        "chess960": False,
        "plies": plies,
        "end": state,
        "result": result,
    }


def record(name: str, section: str, length: int, results: Connection) -> None:
    pyffish.load_variant_config(section)
    results.send(play(name, random.Random(name), length))


def record_apart(name: str, section: str, length: int) -> dict[str, Any] | None:
    """Plays in a process of its own, since some combinations crash pyffish."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=record, args=(name, section, length, sender))
    process.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(SECONDS_A_GAME) else None
    except EOFError:
        return None
    finally:
        process.kill()
        process.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where variants.ini and games.jsonl.gz are written")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--plies", type=int, default=50)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    built_in = built_in_options()
    lost = 0
    with (
        (args.folder / "variants.ini").open("w") as ini,
        gzip.open(args.folder / "games.jsonl.gz", "wt") as records,
    ):
        for number in range(args.games):
            name = f"s{args.seed}g{number}"
            parent, options = invent(random.Random(name), built_in)
            section = f"[{name}:{parent}]\n" + "".join(f"{key} = {value}\n" for key, value in options.items())
            if game := record_apart(name, section, args.plies):
                print(section, file=ini)
                print(json.dumps(game), file=records)
            else:
                lost += 1
    print(f"recorded {args.games - lost} games; pyffish failed on {lost}")


if __name__ == "__main__":
    main()
