"""Turns the output of `tmux capture-pane -e` into styled cells."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from shots.themes import Rgb, Theme, blend

BOLD, DIM, UNDERLINE, REVERSE = 1, 2, 4, 7
ATTRIBUTES_ENDED_BY = {22: {BOLD, DIM}, 24: {UNDERLINE}, 27: {REVERSE}}
SHIFT_OUT, SHIFT_IN = "\x0e", "\x0f"
# What letters stand for between those two.
LINE_DRAWING = dict(zip("`afgjklmnqtuvwx~0,+.-", "◆▒°±┘┐┌└┼─├┤┴┬│·█←→↓↑", strict=True))
TOKEN = re.compile(r"\x1b\[([\d;:]*)m|\x1b\].*?\x1b\\|(.)", re.DOTALL)


@dataclass(frozen=True)
class Style:
    foreground: Rgb
    background: Rgb
    attributes: frozenset[int] = frozenset()

    def ink_and_paper(self) -> tuple[Rgb, Rgb]:
        ink, paper = self.foreground, self.background
        if REVERSE in self.attributes:
            ink, paper = paper, ink
        return (blend(paper, ink, 0.58) if DIM in self.attributes else ink), paper


@dataclass
class Cell:
    column: int
    row: int
    width: int
    text: str
    style: Style


def read_colour(code: int, rest: Iterator[int], theme: Theme, default: Rgb) -> Rgb:
    if code % 10 == 9:
        return default
    if code % 10 < 8:
        return theme.colour(code % 10 + (8 if code >= 90 else 0))
    if next(rest) == 5:
        return theme.colour(next(rest))
    red, green, blue = islice(rest, 3)
    return (red, green, blue)


def restyle(style: Style, parameters: str, theme: Theme) -> Style:
    codes = (int(part.partition(":")[0] or 0) for part in parameters.split(";"))
    for code in codes:
        if code == 0:
            style = Style(theme.foreground, theme.background)
        elif code < 10:
            style = replace(style, attributes=style.attributes | {code})
        elif code in ATTRIBUTES_ENDED_BY:
            style = replace(style, attributes=style.attributes - ATTRIBUTES_ENDED_BY[code])
        elif code // 10 in (3, 9):
            style = replace(style, foreground=read_colour(code, codes, theme, theme.foreground))
        elif code // 10 in (4, 10):
            style = replace(style, background=read_colour(code, codes, theme, theme.background))
    return style


def read_cells(text: str, theme: Theme) -> list[Cell]:
    cells: list[Cell] = []
    style = Style(theme.foreground, theme.background)
    column = row = 0
    draws_lines = False
    for token in TOKEN.finditer(text):
        parameters, character = token.groups()
        if character is None:
            style = style if parameters is None else restyle(style, parameters, theme)
        elif character in (SHIFT_OUT, SHIFT_IN):
            draws_lines = character == SHIFT_OUT
        elif character == "\n":
            column, row = 0, row + 1
        elif cells and unicodedata.category(character) in ("Mn", "Me", "Cf"):
            cells[-1].text += character
        else:
            width = 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
            shown = LINE_DRAWING.get(character, character) if draws_lines else character
            cells.append(Cell(column, row, width, shown, style))
            column += width
    return cells
