"""Files as editors save them."""

import pytest

from bot.files.text import decode
from engine.errors import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["1 ★", "★★★", "Ã©", "寒い 👻", '<?xml version="1.0" encoding="latin-1"?>é', "a"])
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["1–3 “Déjà vu”…", "é", "Zoë\r\n£5"])
def test_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


def test_a_picture_is_not_text():
    with pytest.raises(Refusal, match="not plain text"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
