"""Films a shell in which a build of LevelDB is recorded, mended and recorded again."""

import os
import time
from pathlib import Path
from typing import NamedTuple

from shots.capture import QUIET_AFTER_KEY_SECONDS, CaptureError, Screen, Terminal, open_terminal
from shots.subjects import LEVELDB_BUILD, configure_leveldb
from shots.themes import Theme

COLUMNS, ROWS = 100, 22
TYPED_AT_ONCE = 5
TIME_LAPSE_SECONDS = 1.5
PATIENCE_SECONDS = 120


class Frame(NamedTuple):
    screen: Screen
    caption: str
    seconds: float


class Film:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.frames: list[Frame] = []
        self.caption = ""

    def hold(self, seconds: float, quiet_seconds: float = QUIET_AFTER_KEY_SECONDS) -> None:
        self.frames.append(Frame(self.terminal.screen(quiet_seconds), self.caption, seconds))

    def press(self, key: str, seconds: float) -> None:
        self.terminal.press(key)
        self.hold(seconds)

    def run(self, command: str) -> None:
        for start in range(0, len(command), TYPED_AT_ONCE):
            self.terminal.type(command[start : start + TYPED_AT_ONCE])
            self.hold(0.07)
        self.hold(0.8)
        self.terminal.press("Enter")

    def wait_for(self, words: str, seconds: float) -> None:
        """Films the wait as a time lapse, and then holds what ends it."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        time.sleep(TIME_LAPSE_SECONDS)
        while words not in self.terminal.words():
            if time.monotonic() > deadline:
                raise CaptureError(f"'{words}' did not appear in:\n{self.terminal.words()}")
            self.hold(0.2, 0)
            time.sleep(TIME_LAPSE_SECONDS)
        self.hold(seconds)

    def go_down_to(self, words: str) -> None:
        rows = self.terminal.words().partition("Finding\n")[2].splitlines()
        found = [number for number, row in enumerate(rows) if words in row]
        if not found:
            raise CaptureError(f"no finding has '{words}' in:\n{self.terminal.words()}")
        for _ in range(found[0]):
            self.press("Down", 0.6)


def act(film: Film) -> None:
    film.caption = "1. Record any build (here LevelDB's, sped up)"
    film.run("proftui record -- make -j2")
    film.wait_for("[Findings]", 0.1)
    film.caption = "2. Read what to change, and what that will save"
    film.hold(3)
    film.go_down_to("util/coding.h")
    film.hold(3)
    film.caption = "3. Press t to try the change without touching a file"
    film.press("t", 1.5)
    film.terminal.press("Enter")
    film.wait_for("table_builder.cc:", 4)
    film.caption = "4. Move the #include to the one source that needs it"
    film.press("q", 0.3)
    film.terminal.press("q")
    film.terminal.screen()
    film.terminal.type("clear\n")
    film.run("sed -i '/port.h/d' ../util/coding.h")
    film.run("""sed -i '12a #include "port/port.h"' ../table/table_builder.cc""")
    film.caption = "5. Record again, and compare"
    film.run("make clean && proftui record --no-open -- make -j2")
    film.wait_for("run: proftui proftui.2.rec", 0.5)
    film.run("proftui --base proftui.1.rec proftui.2.rec --group header --filter port/")
    film.wait_for("[Headers]", 5)


def animate(program: str, theme: Theme, output: Path) -> None:
    # Pillow may have been installed only a moment ago.
    from shots.render import render, save_animation

    configure_leveldb()
    path = f"{Path(program).resolve().parent}:{os.environ['PATH']}"
    shell = ["env", f"PATH={path}", "PS1=$ ", "HISTFILE=", "bash", "--norc"]
    with open_terminal(shell, LEVELDB_BUILD, COLUMNS, ROWS) as terminal:
        film = Film(terminal)
        act(film)
    pictures = [render(frame.screen, theme, frame.caption) for frame in film.frames]
    save_animation(pictures, [frame.seconds for frame in film.frames], output)
    print(output)
