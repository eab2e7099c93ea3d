"""The colours of a terminal."""

from typing import NamedTuple

Rgb = tuple[int, int, int]


class Theme(NamedTuple):
    foreground: Rgb
    background: Rgb
    frame: Rgb
    ansi: list[Rgb]

    def colour(self, index: int) -> Rgb:
        """One of xterm's 256: sixteen named colours, a 6x6x6 cube and a ramp of greys."""
        if index < 16:
            return self.ansi[index]
        if index >= 232:
            grey = 8 + 10 * (index - 232)
            return (grey, grey, grey)
        levels, cube = (0, 95, 135, 175, 215, 255), index - 16
        return (levels[cube // 36], levels[cube // 6 % 6], levels[cube % 6])


def rgb(digits: str) -> Rgb:
    red, green, blue = bytes.fromhex(digits)
    return (red, green, blue)


def palette(normal: str, bright: str) -> list[Rgb]:
    return [rgb(digits) for digits in normal.split() + bright.split()]


def blend(under: Rgb, over: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return (red, green, blue)


DARK = Theme(
    rgb("d8dce4"),
    rgb("16181f"),
    rgb("272a35"),
    palette(
        "16181f ee6b73 8fcb7a e8c06c 5f9fee c58ae6 58bfcc c8ccd6",
        "697083 ff8a90 aae394 fbd98a 86baff dca8f7 7fdbe6 ffffff",
    ),
)
LIGHT = Theme(
    rgb("23262e"),
    rgb("fdfdfb"),
    rgb("e2e3e6"),
    palette(
        "23262e c4303a 2c7d32 9a6c00 1f5fc4 8e3bb5 0f7c8a d0d2d8",
        "6d7280 e0474f 3a9a42 b98500 3a7be0 a955d1 1898a8 ffffff",
    ),
)
