import pytest

from engine.model.passages import split_text
from engine.model.things import Thing


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        ("", []),
        ("One\nline more\n\nTwo", ["One\nline more", "Two"]),
        ("- a\n- b\n \n\n| x |\n| y |\n", ["- a\n- b", "| x |\n| y |"]),
        ("```\nmap\n\nmore\n```\n\nAfter", ["```\nmap\n\nmore\n```", "After"]),
        ("```\nnever closed\n\nAfter", ["```\nnever closed", "After"]),
    ],
)
def test_text_is_split_at_blank_lines(text, passages):
    assert split_text(text) == passages


@pytest.mark.parametrize(
    ("order", "expected"),
    [("", "A B p x y"), ("sqQsq", "x A p y B"), ("ssssS", "x y A B p")],
)
def test_passages_keep_the_order_written_and_none_is_lost(order, expected):
    thing = Thing(text="A\n\nB", pictures=("p",), secret="x\n\ny", order=order)
    names = [(each.passage.text or each.passage.picture, each.quoted) for each in thing.passages()]
    assert names == [(name, name in "ABp") for name in expected.split()]
