"""Has a released server write a database, and records what it answered.

python3 record.py path/to/nightrider FOLDER
"""

import json
import random
import signal
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TOML = """# PRIVATE: do not show this to Sam yet.
name = "riders"
title = "Nightrider chess"
extends = "chess"
pieces.n = { name = "Nightrider", moves = "NN" }
"""
INI = """# PRIVATE: the publisher's offer is in the drawer.
[unpublished:chess]
customPiece1 = b:Z

[camels:chess]
# PRIVATE: camels may be too weak.
customPiece1 = n:C
"""
DIAGRAM = """files=6
ranks=6
promoChoice=N
pawn::fmWfcF::a2-f2
knight:N:::b1,e1
rook::::a1,f1
king::K::d1
"""
PUSHING_KING = 'extends = "chess"\npieces.k.push = {}\n'
SWAPPING_KING = 'extends = "fischerandom"\npieces.k.moves = "KisO2udW"\n'
IRON_IN_A_BLAST = 'extends = "chess"\npieces.n.iron = true\n[[blasts]]\nspares = "p"\n'
PUSH_INTO_FIRE = 'extends = "chess"\npieces.r.push = {}\n[[spells]]\nby = "b"\neffect = "burn"\n'
KING_BESIDE_ROOK = "3k4/8/8/8/8/8/8/5KR1 w G"


class Server:
    def __init__(self, address: str) -> None:
        self.address = address

    def call(self, path: str, body: Json) -> Json:
        try:
            return json.load(urllib.request.urlopen(f"{self.address}api/{path}", json.dumps(body).encode()))
        except urllib.error.HTTPError as error:
            raise SystemExit(f"{body}: {error.read().decode()}") from error


class Game:
    def __init__(self, server: Server, rules: str, opponent: str = "local", join: bool = True, **more: Any) -> None:
        self.server = server
        created = server.call("games", {"rules": rules, "opponent": opponent, "side": "white", **more})
        self.id, self.invitation = created["id"], created["invitation"]
        self.tokens = dict.fromkeys(created["sides"], created["token"])
        if self.invitation and join:
            self.tokens["black"] = self.send("white", type="join", invitation=self.invitation)["token"]
            self.invitation = None

    def send(self, side: str, **message: Any) -> Json:
        return self.server.call(f"games/{self.id}", {"token": self.tokens[side], **message})

    def state(self) -> Json:
        state = self.send("white", type="state")
        state["status"] = state["record"][-1]["after"] if state["record"] else state["start"]["status"]
        return state

    def play(self, moves: str) -> "Game":
        for move in moves.split():
            state = self.state()
            self.send(state["status"]["turn"], type="move", version=state["now"]["version"], move=move)
        return self

    def play_at_random(self, count: int) -> "Game":
        for _ in range(count):
            state = self.state()
            if not state["now"]["legal"]:
                break
            chosen = random.choice(state["now"]["legal"])
            wall = random.choice(chosen.get("walls", [None]))
            version = state["now"]["version"]
            self.send(state["status"]["turn"], type="move", version=version, move=chosen["move"], wall=wall)
        return self

    def offer(self, of: str, *sides: str) -> "Game":
        for side in sides:
            self.send(side, type="offer", of=of)
        return self

    def resign(self, side: str) -> "Game":
        self.send(side, type="resign")
        return self

    def await_entries(self, count: int) -> "Game":
        while len(self.state()["record"]) < count:
            pass
        return self

    def answers(self) -> Json:
        state = self.state()
        return {
            "id": self.id,
            "tokens": self.tokens,
            "invitation": self.invitation,
            "rules": state["rules"],
            "moves": " ".join(entry["move"] for entry in state["record"]),
            "fen": state["status"]["fen"],
            **{key: state["now"][key] for key in ("version", "result", "seats", "offer")},
        }


@contextmanager
def serve(binary: str, data: Path) -> Iterator[Server]:
    with subprocess.Popen([binary, "serve", "--port", "0", "--data", data], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        try:
            yield Server(child.stdout.readline().strip())
        finally:
            child.send_signal(signal.SIGTERM)


def play_games(server: Server, designs: Json) -> dict[str, Game]:
    def game(rules: str, *options: Any, **more: Any) -> Game:
        return Game(server, designs.get(rules, {}).get("key", rules), *options, **more)

    shuffle, pushes = "Kb1 Ke8 Ka1 Ke7", "c2c3 c4c3:push f1f2 c3c4 c2c3 c4c3:push f2f1 c3c4"
    games = {
        "checkmate": game("chess").play("f3 e5 g4 Qh4"),
        "resigned": game("chess", "friend").play("e4 e5 Nf3").resign("black"),
        "agreed": game("chess", "friend").play("d4 d5").offer("draw", "white", "black"),
        "threefold": game("chess").play("Nf3 Nf6 Ng1 Ng8 " * 2),
        "taken back": game("chess", "friend").play("e4 e5 Qh5").offer("take-back", "white", "black").play("Nf3 Nc6"),
        "draw offered": game("chess", "friend").play("c4").offer("draw", "white"),
        "take-back asked": game("chess", "friend").play("g4").offer("take-back", "white"),
        "invitation open": game("chess", "friend", join=False).play("e4"),
        "against the computer": game("chess", "computer", level=2).play("e4").await_entries(2),
        "from a PGN": game("chess", pgn="1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Nf3 O-O-O *"),
        "dice": game("marad").play_at_random(9).offer("take-back", "white").play_at_random(12),
        "janggi, one pass": game("janggi").play("e2e2"),
        "janggi, two passes": game("janggi").play("e2e2 e9e9"),
        "past a threefold": game("chess", fen="4k3/8/8/8/4p3/8/3P4/K3R3 w - - 0 1").play(
            f"d4 Ke7 {shuffle} Kb1 Ke8 Ka1 Kd7 Rxe4 Kd6"
        ),
        "bulldozer past a repetition": game("bulldozer", fen="k5/6/2r3/6/2P3/5K w - - 0 1").play(
            f"{pushes} " * 6 + "f1e1 a6b6 e1d1 b6b5"
        ),
        "pushing king castles": game("pushing king", fen=KING_BESIDE_ROOK).play("O-O Kd7 Rf5 Ke6"),
        "pushing king pushes": game("pushing king", fen=KING_BESIDE_ROOK).play("Kg1:push Kd7 Rh5 Ke6"),
        "swapping king castles": game("swapping king", fen=KING_BESIDE_ROOK).play("O-O Kd7 Rf5 Ke6"),
        "swapping king castles in place": game("swapping king", fen="3k4/8/8/8/8/8/8/6KR w H").play("O-O Kd7 Rf5"),
        "blast takes iron": game("iron", fen="k7/8/3n4/3r4/8/8/3R4/K2R4 w").play("d2d5 Kb8 d1d7 Kc8"),
        "pushed piece escapes burn": game("fire", fen="k7/8/3B4/8/3n4/3R4/8/K7 w").play("d3d4:push d5b6 Kb1"),
    }
    for name in ("toml", "ini", "diagram"):
        games[f"design in {name}"] = game(name).play_at_random(12)
    for name in [
        "fischerandom",
        "crazyhouse",
        "seirawan",
        "atomic",
        "duck",
        "shogi",
        "chu",
        "xiangqi",
        "sittuyin",
        "draughts",
        "go",
        "amazons",
    ]:
        games[name] = game(name).play_at_random(40)
    return games


def main(binary: str, folder: Path) -> None:
    random.seed(1)
    data = folder / "games.sqlite"
    texts = {
        "toml": TOML,
        "ini": INI,
        "diagram": DIAGRAM,
        "never played": TOML.replace("NN", "CC"),
        "pushing king": PUSHING_KING,
        "swapping king": SWAPPING_KING,
        "iron": IRON_IN_A_BLAST,
        "fire": PUSH_INTO_FIRE,
    }
    with serve(binary, data) as server:
        designs = {
            name: {"key": server.call("designs", {"text": text})["rules"], "text": text} for name, text in texts.items()
        }
        games = {name: game.answers() for name, game in play_games(server, designs).items()}
    with closing(sqlite3.connect(data)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with serve(binary, data) as server:
        games["only in the log"] = Game(server, "chess").play("b3 b6").answers()
    Path(f"{data}-shm").unlink(missing_ok=True)
    sections = {"designs": designs, "games": games}
    rows = {
        key: ",\n".join(f"{json.dumps(n)}: {json.dumps(v)}" for n, v in rows.items()) for key, rows in sections.items()
    }
    (folder / "answers.json").write_text(
        "{" + ",\n".join(f'"{key}": {{\n{text}\n}}' for key, text in rows.items()) + "}\n"
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
