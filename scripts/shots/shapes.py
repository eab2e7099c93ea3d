"""Block and box-drawing characters as masks that fill their cell, which a font's glyphs do not."""

import unicodedata
from functools import cache

from PIL import Image, ImageDraw

WIDTH, HEIGHT = 17, 34
OPAQUE = 255
THICKNESS = {"LIGHT": 2, "SINGLE": 2, "HEAVY": 4, "DOUBLE": 6}
ARMS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R", "VERTICAL": "UD", "HORIZONTAL": "LR"}
SHADES = {"░": 64, "▒": 128, "▓": 192}

# Left, top, right and bottom, in eighths of the cell.
Eighths = tuple[int, int, int, int]
BLOCKS: dict[str, Eighths] = {
    **{block: (0, 7 - i, 8, 8) for i, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: (0, 0, 1 + i, 8) for i, block in enumerate("▏▎▍▌▋▊▉")},
    "▀": (0, 0, 8, 4),
    "▐": (4, 0, 8, 8),
    "▔": (0, 0, 8, 1),
    "▕": (7, 0, 8, 8),
}
QUADRANTS: dict[str, Eighths] = {
    "UPPER LEFT": (0, 0, 4, 4),
    "UPPER RIGHT": (4, 0, 8, 4),
    "LOWER LEFT": (0, 4, 4, 8),
    "LOWER RIGHT": (4, 4, 8, 8),
}


def block_mask(parts: list[Eighths]) -> Image.Image:
    mask = Image.new("L", (WIDTH, HEIGHT))
    for left, top, right, bottom in parts:
        box = (left * WIDTH // 8, top * HEIGHT // 8, right * WIDTH // 8, bottom * HEIGHT // 8)
        mask.paste(OPAQUE, box)
    return mask


def arms_of(name: str) -> dict[str, int]:
    """The thickness of each arm, from a name such as DOWN LIGHT AND RIGHT HEAVY."""
    arms = {}
    thickness = 0
    for clause in name.split(" AND "):
        words = clause.split()
        thickness = next((THICKNESS[word] for word in words if word in THICKNESS), thickness)
        arms.update({arm: thickness for word in words for arm in ARMS.get(word, "")})
    return arms


def paint_arms(mask: Image.Image, arms: dict[str, int], value: int) -> None:
    x, y = WIDTH // 2, HEIGHT // 2
    reach = max(arms.values(), default=0) // 2
    for arm, thickness in arms.items():
        half = thickness // 2
        boxes = {
            "U": (x - half, 0, x + half, y + reach),
            "D": (x - half, y - reach, x + half, HEIGHT),
            "L": (0, y - half, x + reach, y + half),
            "R": (x - reach, y - half, WIDTH, y + half),
        }
        mask.paste(value, boxes[arm])


def line_mask(arms: dict[str, int]) -> Image.Image:
    mask = Image.new("L", (WIDTH, HEIGHT))
    paint_arms(mask, arms, OPAQUE)
    # A double line is a thick one with its middle taken out.
    doubled = [arm for arm, thickness in arms.items() if thickness == THICKNESS["DOUBLE"]]
    paint_arms(mask, dict.fromkeys(doubled, THICKNESS["LIGHT"]), 0)
    return mask


def arc_mask(arms: dict[str, int]) -> Image.Image:
    """The corner of a rounded rectangle, drawn large and reduced to smooth it."""
    zoom, line = 8, THICKNESS["LIGHT"]
    x, y, far = WIDTH // 2, HEIGHT // 2, 2 * HEIGHT
    left, right = (x - line // 2, far) if "R" in arms else (-far, x + line // 2)
    top, bottom = (y - line // 2, far) if "D" in arms else (-far, y + line // 2)
    mask = Image.new("L", (WIDTH * zoom, HEIGHT * zoom))
    box = (left * zoom, top * zoom, right * zoom - 1, bottom * zoom - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, x * zoom, outline=OPAQUE, width=line * zoom)
    return mask.reduce(zoom)


@cache
def shape_mask(text: str) -> Image.Image | None:
    """None for a character that is left to the font."""
    name = unicodedata.name(text[0], "")
    if text in SHADES:
        return Image.new("L", (WIDTH, HEIGHT), SHADES[text])
    if text in BLOCKS:
        return block_mask([BLOCKS[text]])
    if name.startswith("QUADRANT"):
        return block_mask([part for corner, part in QUADRANTS.items() if corner in name])
    if not name.startswith("BOX DRAWINGS") or "DASH" in name or "DIAGONAL" in name:
        return None
    return arc_mask(arms_of(name)) if " ARC " in name else line_mask(arms_of(name))
