"""Runs a program in a private tmux server and reads its screen."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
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


class Terminal(NamedTuple):
    socket: Path
    columns: int
    rows: int

    def press(self, key: str) -> None:
        """A word that is none of tmux's names for keys is typed."""
        tmux(self.socket, "send-keys", "--", key)

    def type(self, text: str) -> None:
        tmux(self.socket, "send-keys", "-l", "--", text)

    def words(self) -> str:
        return tmux(self.socket, "capture-pane", "-p")

    def screen(self, quiet_seconds: float = QUIET_SECONDS) -> Screen:
        text = settle(self.socket, quiet_seconds)
        return Screen(self.columns, self.rows, text, find_cursor(self.socket))


@contextmanager
def open_terminal(
    command: list[str], directory: Path, columns: int, rows: int
) -> Iterator[Terminal]:
    with tempfile.TemporaryDirectory(prefix="proftui-") as home:
        socket, configuration = Path(home, "socket"), Path(home, "tmux.conf")
        configuration.write_text(CONFIGURATION)
        session = ["new-session", "-d", "-x", str(columns), "-y", str(rows), "-c", str(directory)]
        tmux(socket, "-f", str(configuration), *session, "sh", "-c", WRAPPER, "sh", *command)
        try:
            yield Terminal(socket, columns, rows)
        finally:
            tmux(socket, "kill-server")


def capture(
    command: list[str], directory: Path, columns: int, rows: int, keys: list[str]
) -> Screen:
    with open_terminal(command, directory, columns, rows) as terminal:
        screen = terminal.screen()
        for number, key in enumerate(keys, 1):
            terminal.press(key)
            is_last = number == len(keys)
            screen = terminal.screen(QUIET_SECONDS if is_last else QUIET_AFTER_KEY_SECONDS)
        return screen
