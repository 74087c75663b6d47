"""Prepares pictures for storage: rotated upright, scaled down for a screen, and with no metadata."""

import hashlib
import io
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine import limits
from engine.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

# Large enough to zoom in on a map's labels.
LONGEST_SIDE = 2_560
STORED_BYTES = 4 << 20
_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP")
_LONGEST_SIDE_READ = 30_000
_DECODER_BYTES = 210_000_000
_NAMES = {"WEBP": "A WebP", "AVIF": "An AVIF"}
_STRIP_PIXELS = 1_000_000
_ORIENTATION = 0x0112
# Decoding takes up to half of the memory that the process may use.
_ONE_AT_A_TIME = threading.Lock()


class TooLarge(Refusal):
    """The file is a valid picture, but is past a limit."""


@dataclass(frozen=True)
class Picture:
    """A picture ready to store. The digest is the SHA-256 of the data, in hex."""

    digest: str
    extension: str
    data: bytes = field(repr=False)

    @property
    def name(self) -> str:
        """The file name by which records and replies refer to it."""
        return f"{self.digest}.{self.extension}"


def _format_limit(image: "Image") -> tuple[str, int]:
    """A name for the image's format, and the most pixels of that format that fit in the memory allowed."""
    if image.format in _NAMES:
        return _NAMES[image.format], limits.COMPACT_PICTURE_PIXELS
    if image.format in ("JPEG", "MPO") and image.info.get("progressive"):
        # The decoder keeps two bytes for every sample, at any scale.
        samples = [int(across * down) for _, across, down, _ in getattr(image, "layer", [])] or [1]
        return "A progressive JPEG like that", int(_DECODER_BYTES / (2 * sum(samples) / max(*samples, 1) + 1))
    return "A picture", limits.PICTURE_PIXELS


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    """Opens a picture and checks its header against the limits, without decoding it."""
    from PIL import Image  # Imported on first use: most runs see no picture.

    too_large = TooLarge(f"A picture can have at most {limits.PICTURE_PIXELS // 10**6} megapixels. Scale it down.")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise too_large
            if max(image.size) > _LONGEST_SIDE_READ:
                raise TooLarge(f"A picture can be at most {_LONGEST_SIDE_READ:,} pixels long. Scale it down.")
            kind, most = _format_limit(image)
            if image.width * image.height > most:
                raise TooLarge(
                    f"{kind} can have at most {most // 10**6} megapixels. Scale it down, or save it as a PNG."
                )
            yield image
    except Refusal:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise Refusal("That is not a picture that can be read. Save it as a PNG, JPEG, WebP, AVIF or GIF.") from None


def _is_prepared(data: bytes, image: "Image") -> bool:
    """Whether the file is already in stored form: a small WebP with only a pixel chunk, and so no metadata."""
    if image.format != "WEBP" or image.mode != "RGB" or data[12:16] not in (b"VP8 ", b"VP8L"):
        return False
    size = int.from_bytes(data[16:20], "little")
    return len(data) == 20 + size + size % 2 <= STORED_BYTES and max(image.size) <= LONGEST_SIDE


def _in_colour(image: "Image", mode: str) -> "Image":
    if image.mode.startswith("I"):
        # Scale 16-bit grey to 8 bits first, or converting would clip it.
        image = image.point(lambda value: value / 257)
    return image.convert(mode)


def _scaled(image: "Image") -> "Image":
    """The image scaled down to fit. It works in strips, so that there is never a second full-size copy."""
    from PIL import Image

    scale = min(1, LONGEST_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.draft(None, (width, height))
    scaled = Image.new("RGBA" if image.has_transparency_data else "RGB", (width, height))
    step = image.height / height
    margin = int(3 * step) + 2  # Strips overlap by the filter's reach, so that no seams show.
    rows = max(1, int(_STRIP_PIXELS / image.width / step))
    for top in range(0, height, rows):
        bottom = min(height, top + rows)
        first, last = max(0, int(top * step) - margin), min(image.height, int(bottom * step) + margin)
        strip = _in_colour(image.crop((0, first, image.width, last)), scaled.mode)
        box = (0, top * step - first, image.width, min(bottom * step, last) - first)
        scaled.paste(strip.resize((width, bottom - top), Image.Resampling.LANCZOS, box), (0, top))
    return scaled


def _upright(image: "Image", orientation: object) -> "Image":
    from PIL import ImageOps

    if orientation in range(2, 9):
        image.getexif()[_ORIENTATION] = orientation
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _opaque(image: "Image") -> "Image":
    """The image on a solid background: black if it is pale and otherwise white, so that it shows in any theme."""
    from PIL import Image, ImageStat

    if image.mode == "RGB":
        return image
    alpha = image.getchannel("A")
    is_pale = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 224
    ground = Image.new("RGB", image.size, "black" if is_pale else "white")
    ground.paste(image, mask=alpha)
    return ground


def _encoded(image: "Image") -> bytes:
    """The image as WebP: lossless if it has few colours, and otherwise at the best quality that fits."""
    attempts = [(True, 25)] if image.getcolors(256) else []
    for lossless, quality in [*attempts, (False, 88), (False, 60), (False, 10)]:
        file = io.BytesIO()
        image.save(file, "WEBP", lossless=lossless, quality=quality, method=2)
        if file.tell() <= STORED_BYTES:
            return file.getvalue()
    raise TooLarge("That picture has too much detail to store. Scale it down.")


def pixels_to_prepare(data: bytes) -> int:
    """The number of pixels that `prepare` would process, read from the header. 0 if it is already prepared."""
    with _opened(data) as image:
        return 0 if _is_prepared(data, image) else image.width * image.height


def prepare(data: bytes) -> Picture:
    """Converts an upload to a stored picture. Slow, so run it in a thread.

    A picture that is already prepared is not changed. An animation keeps only its first frame.
    """
    with _ONE_AT_A_TIME, _opened(data) as image:
        if _is_prepared(data, image):
            image.load()
        else:
            scaled, orientation = _scaled(image), image.getexif().get(_ORIENTATION)
            image.close()
            data = _encoded(_opaque(_upright(scaled, orientation)))
    return Picture(hashlib.sha256(data).hexdigest(), "webp", data)
