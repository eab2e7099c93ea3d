"""Runs a program in a private tmux server and reads its screen."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

POLL_SECONDS = 0.02
QUIET_AFTER_KEY_SECONDS = 0.15
QUIET_SECONDS = 0.5
PATIENCE_SECONDS = 60

CONFIGURATION = "set -g status off\nset -g default-terminal tmux-256color\n"
# The pane outlives the program, and its title gives the exit status.
WRAPPER = r'"$@"; printf "\033]2;exit %s\007" $?; exec cat >/dev/null'


class CaptureError(Exception):
    pass


class Screen(NamedTuple):
    columns: int
    rows: int
    text: str  # with escape sequences
    cursor: tuple[int, int] | None


def tmux(socket: Path, *arguments: str) -> str:
    # The user's NO_COLOR, locale and settings must not change the picture.
    environment = {"PATH": os.environ["PATH"], "HOME": str(socket.parent), "LANG": "C.UTF-8"}
    # tmux takes a final semicolon for the end of a command.
    words = [word[:-1] + r"\;" if word.endswith(";") else word for word in arguments]
    done = subprocess.run(
        ["tmux", "-u", "-S", str(socket), *words],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        raise CaptureError(f"tmux: {done.stderr.strip()}")
    return done.stdout


def settle(socket: Path, quiet_seconds: float) -> str:
    """Waits until the screen shows something and has stopped changing."""
    shown = ""
    started = changed = time.monotonic()
    while time.monotonic() - started < PATIENCE_SECONDS:
        title = tmux(socket, "display-message", "-p", "#{pane_title}").strip()
        latest = tmux(socket, "capture-pane", "-p", "-e", "-N")
        if title.startswith("exit ") and (title != "exit 0" or not latest.strip()):
            raise CaptureError(f"the program ended ({title})\n{latest.strip()}")
        if latest != shown:
            shown, changed = latest, time.monotonic()
        elif shown.strip() and time.monotonic() - changed >= quiet_seconds:
            return shown
        time.sleep(POLL_SECONDS)
    raise CaptureError(f"the screen did not settle in {PATIENCE_SECONDS} seconds")


def find_cursor(socket: Path) -> tuple[int, int] | None:
    answer = tmux(socket, "display-message", "-p", "#{cursor_flag} #{cursor_x} #{cursor_y}")
    visible, column, row = map(int, answer.split())
    return (column, row) if visible else None


def capture(
    command: list[str], directory: Path, columns: int, rows: int, keys: list[str]
) -> Screen:
    with tempfile.TemporaryDirectory(prefix="proftui-") as home:
        socket, configuration = Path(home, "socket"), Path(home, "tmux.conf")
        configuration.write_text(CONFIGURATION)
        session = ["new-session", "-d", "-x", str(columns), "-y", str(rows), "-c", str(directory)]
        tmux(socket, "-f", str(configuration), *session, "sh", "-c", WRAPPER, "sh", *command)
        try:
            text = settle(socket, QUIET_SECONDS)
            for number, key in enumerate(keys, 1):
                tmux(socket, "send-keys", "--", key)
                is_last = number == len(keys)
                text = settle(socket, QUIET_SECONDS if is_last else QUIET_AFTER_KEY_SECONDS)
            return Screen(columns, rows, text, find_cursor(socket))
        finally:
            tmux(socket, "kill-server")
