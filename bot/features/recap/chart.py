"""The recap's chart: each Investigator's Fear and Vitality, change by change."""

import io
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.constants import MAX_VITALITY

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

# With more Investigators than this, all share two panels, so that the chart still fits a phone.
MAX_PANELS = 8
_BACKGROUND, _TEXT, _GRID, _VITALITY, _FEAR = "#1e1f24", "#dcdee3", "#3a3d46", "#7fc29b", "#c39bf0"
_WIDTH, _LEFT, _RIGHT = 660, 66, 636
_PANEL, _HEADING, _PLOT, _FOOT = 190, 58, 116, 44
_LARGE, _SMALL = 24, 20
_PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")

Points = list[tuple[int, int]]


@dataclass
class Series:
    """One Investigator's Vitality and Fear over time, each as a list of (step, value)."""

    name: str
    vitality: Points = field(default_factory=list)
    fear: Points = field(default_factory=list)
    last_vitality: int = MAX_VITALITY
    last_fear: int = 0


def ascii_name(name: str) -> str | None:
    """The name without accents, for Pillow's built-in font. None if it can't be written in ASCII."""
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN_MARKS))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain if plain.isascii() else None


def _height_of(value: int, panel: int) -> int:
    return panel * _PANEL + _HEADING + round(_PLOT * (100 - value) / 100)


def _frame(pen: "ImageDraw", panel: int, title: str) -> None:
    title = title if len(title) <= 20 else f"{title[:18]}..."
    pen.text((_LEFT, panel * _PANEL + _HEADING - 16), title, _TEXT, anchor="ls", font_size=_LARGE, stroke_width=0.4)
    for value in (0, 50, 100):
        height = _height_of(value, panel)
        pen.line([(_LEFT, height), (_RIGHT, height)], _GRID)
        pen.text((_LEFT - 10, height), str(value), _TEXT, anchor="rm", font_size=_SMALL)


def _corners(track: Points, last: int, steps: int, panel: int) -> list[tuple[int, int]]:
    """The points of a line that stays level between changes."""
    corners = [(_LEFT, _height_of(track[0][1] if track else last, panel))]
    for step, value in (*track, (steps + 1, last)):
        across = _LEFT + (_RIGHT - _LEFT) * step // (steps + 1)
        corners += [(across, corners[-1][1]), (across, _height_of(value, panel))]
    return corners


def chart(party: Sequence[Series], steps: int) -> bytes:
    """Draws the chart as a PNG, narrow enough for a phone. It is slow, so run it in a thread."""
    from PIL import Image, ImageDraw  # Imported on first use: most runs draw nothing.

    own_panels = len(party) <= MAX_PANELS
    if own_panels:
        titles = [ascii_name(series.name) or f"No. {number}" for number, series in enumerate(party, 1)]
    else:
        titles = [f"{track} of all {len(party)}" for track in ("Vitality", "Fear")]
    image = Image.new("RGB", (_WIDTH, len(titles) * _PANEL + _FOOT), _BACKGROUND)
    pen = ImageDraw.Draw(image)
    for panel, title in enumerate(titles):
        _frame(pen, panel, title)
    for at, series in enumerate(party):
        # The lines differ in thickness as well as colour.
        pen.line(
            _corners(series.vitality, series.last_vitality, steps, at if own_panels else 0),
            _VITALITY,
            6 if own_panels else 2,
        )
        pen.line(_corners(series.fear, series.last_fear, steps, at if own_panels else 1), _FEAR, 2)
        if own_panels:
            top = at * _PANEL + _HEADING - 16
            pen.text((_RIGHT - 110, top), f"Vitality {series.last_vitality}", _VITALITY, anchor="rs", font_size=_SMALL)
            pen.text((_RIGHT, top), f"Fear {series.last_fear}", _FEAR, anchor="rs", font_size=_SMALL)
    caption = "Change by change. The thick line is Vitality." if own_panels else "Change by change"
    pen.text(((_LEFT + _RIGHT) // 2, image.height - 20), caption, _TEXT, anchor="ms", font_size=_SMALL)
    picture = io.BytesIO()
    image.save(picture, "PNG", compress_level=3)
    return picture.getvalue()
