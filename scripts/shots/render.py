"""Paints a screen as a terminal window, at twice the usual size so that it stays sharp."""

from functools import cache
from pathlib import Path
from typing import Final

from PIL import Image, ImageDraw, ImageFont

from shots.capture import Screen
from shots.cells import BOLD, UNDERLINE, Cell, read_cells
from shots.shapes import HEIGHT, OPAQUE, WIDTH, shape_mask
from shots.themes import Theme, blend

FONT_PIXELS, TITLE_PIXELS = 28, 22
BASELINE = 26
ANIMATION_COLOURS = 48
MAXIMUM_COVERAGE: Final = 1  # the way to choose them that keeps rare colours; Pillow 9 renamed it
PADDING, TITLE_BAR, CORNER = 26, 56, 18


@cache
def font(bold: bool, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", pixels)


def cell_box(column: int, row: int, width: int) -> tuple[int, int, int, int]:
    left, top = PADDING + column * WIDTH, TITLE_BAR + PADDING + row * HEIGHT
    return (left, top, left + width * WIDTH, top + HEIGHT)


def paint_character(image: Image.Image, cell: Cell) -> None:
    ink, _ = cell.style.ink_and_paper()
    left, top, right, _ = cell_box(cell.column, cell.row, cell.width)
    if mask := shape_mask(cell.text):
        image.paste(ink, (left, top), mask)
    else:
        face = font(BOLD in cell.style.attributes, FONT_PIXELS)
        ImageDraw.Draw(image).text((left, top + BASELINE), cell.text, ink, face, anchor="ls")
    if UNDERLINE in cell.style.attributes:
        image.paste(ink, (left, top + BASELINE + 3, right, top + BASELINE + 5))


def paint_title(image: Image.Image, theme: Theme, title: str) -> None:
    image.paste(theme.frame, (0, 0, image.width, TITLE_BAR))
    face = font(False, TITLE_PIXELS)
    room = int((image.width - 2 * PADDING) / face.getlength("m"))
    shown = title if len(title) <= room else title[: room - 1] + "…"
    ink = blend(theme.frame, theme.foreground, 0.7)
    ImageDraw.Draw(image).text((image.width // 2, TITLE_BAR // 2), shown, ink, face, anchor="mm")


def round_corners(image: Image.Image) -> None:
    zoom = 4
    mask = Image.new("L", (image.width * zoom, image.height * zoom))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, CORNER * zoom, fill=OPAQUE)
    image.putalpha(mask.reduce(zoom))


def render(screen: Screen, theme: Theme, title: str) -> Image.Image:
    size = (screen.columns * WIDTH + 2 * PADDING, screen.rows * HEIGHT + 2 * PADDING + TITLE_BAR)
    image = Image.new("RGB", size, theme.background)
    paint_title(image, theme, title.strip())
    cells = read_cells(screen.text, theme)
    # Backgrounds go first, because a glyph may overhang its cell.
    for cell in cells:
        image.paste(cell.style.ink_and_paper()[1], cell_box(cell.column, cell.row, cell.width))
    for cell in cells:
        paint_character(image, cell)
    if screen.cursor:
        left, top, _, bottom = cell_box(*screen.cursor, 1)
        image.paste(theme.foreground, (left, top + 2, left + 3, bottom - 2))
    round_corners(image)
    return image


def save_animation(pictures: list[Image.Image], seconds: list[float], output: Path) -> None:
    """All frames share a few colours, so that the GIF need hold only what changes."""
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(pictures)))
    for number, picture in enumerate(pictures):
        strip.paste(picture, (0, number * height))
    strip = strip.quantize(ANIMATION_COLOURS, MAXIMUM_COVERAGE)
    frames = [strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height)]
    milliseconds = [round(1000 * time) for time in seconds]
    frames[0].save(output, save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)
