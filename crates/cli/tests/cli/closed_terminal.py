"""Plays a move in a real terminal, leaves in each way but `quit`, and resumes. The argument is the program."""

import os
import pty
import subprocess
import sys

COMMAND = [sys.argv[1], "play", "chess"]


def read_until(terminal: int, text: str) -> None:
    shown = b""
    while text.encode() not in shown:
        shown += os.read(terminal, 4096)


for move, key in [("e4", b""), ("d4", b"\x03"), ("c4", b"\x04")]:
    child, terminal = pty.fork()
    if child == 0:
        os.execve(COMMAND[0], [*COMMAND, "--side=both"], {**os.environ, "TERM": "xterm"})
    read_until(terminal, "White 1> ")
    os.write(terminal, f"{move}\r".encode())
    read_until(terminal, "Black 1> ")
    if key:
        os.write(terminal, key)
        read_until(terminal, "Add `--resume`")
    os.close(terminal)
    os.waitpid(child, 0)
    resumed = subprocess.run([*COMMAND, "--resume"], input="quit\n", capture_output=True, text=True, check=True)
    assert f"1. {move} *" in resumed.stdout, resumed.stdout
