"""Preparing a picture to be stored."""

import hashlib
import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageChops, PngImagePlugin

from bot.files.pictures import LONGEST_SIDE, TooLarge, prepare
from engine.errors import Refusal


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def pixels(data):
    return Image.open(io.BytesIO(prepare(data).data))


def noise(size, mode="RGB"):
    return Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3)).convert(mode)


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        *[("PNG", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")],
        *[("JPEG", "RGB"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGBA"), ("BMP", "RGB")],
        ("AVIF", "RGB"),
    ],
)
def test_a_prepared_picture_comes_back_unchanged(format, mode):
    picture = prepare(saved(noise((41, 30), mode), format))
    assert picture.digest == hashlib.sha256(picture.data).hexdigest()
    assert prepare(picture.data) == picture
    assert pixels(picture.data).size == (41, 30)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(format):
    image, exif, text = Image.new("RGB", (40, 20), "white"), Image.Exif(), PngImagePlugin.PngInfo()
    image.paste("black", (0, 0, 20, 20))
    exif.update({0x0112: 6, 0x010E: "butler"})
    text.add_text("Comment", "butler")
    data = saved(image, format, exif=exif, pnginfo=text, comment="butler", xmp=b"butler")
    upright = pixels(data).convert("L")
    assert upright.size == (20, 40)
    assert upright.getpixel((10, 5)) < 30 < 220 < upright.getpixel((10, 35))
    assert b"butler" in data and b"butler" not in prepare(data).data


def test_bytes_after_a_prepared_picture_are_dropped():
    assert b"butler" not in prepare(prepare(saved(noise((8, 8)))).data + b"butler").data


def test_scaling_by_strips_leaves_no_seams():
    image = noise((3_000, 700), "1")
    whole = image.convert("RGB").resize((LONGEST_SIDE, 597), Image.Resampling.LANCZOS)
    assert ImageChops.difference(pixels(saved(image)), whole).convert("L").getextrema()[1] <= 1


@pytest.mark.parametrize(("ink", "ground"), [((0, 0, 0), (255, 255, 255)), ((255, 255, 255), (0, 0, 0))])
def test_lines_on_nothing_get_a_ground_that_shows_them(ink, ground):
    image = Image.new("RGBA", (8, 8), (200, 0, 0, 0))
    image.putpixel((0, 0), (*ink, 255))
    flat = pixels(saved(image))
    assert (flat.getpixel((0, 0)), flat.getpixel((4, 4))) == (ink, ground)


def test_sixteen_bits_of_grey_are_not_clipped():
    assert pixels(saved(Image.new("I;16", (4, 4), 257 * 100))).getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize("side", [7_212, 20_000])
def test_too_many_pixels_are_refused_by_the_header(side):
    data = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(TooLarge, match="52 megapixels"):
        prepare(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_phones_50_megapixel_photo_is_taken():
    assert pixels(saved(Image.new("L", (8_160, 6_144), 90), "JPEG")).size == (LONGEST_SIDE, 1_928)


def test_a_large_webp_is_told_its_own_limit():
    with pytest.raises(TooLarge, match="A WebP can have at most 13 megapixels"):
        prepare(saved(Image.new("RGB", (4_320, 3_240)), "WEBP", lossless=True, method=0, quality=0))


@pytest.mark.filterwarnings("ignore")
def test_a_damaged_picture_gives_a_picture_or_a_refusal():
    rng, exif, outcomes = random.Random(2), Image.Exif(), set()
    exif[0x0112] = 6
    samples = [saved(noise((9, 9)), format, exif=exif) for format in ("PNG", "JPEG", "GIF", "WEBP", "AVIF")]
    for _ in range(300):
        data = bytearray(rng.choice(samples))
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            outcomes.add(prepare(bytes(data[: rng.choice([None, None, 60])])).extension)
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"webp", "refused"}
