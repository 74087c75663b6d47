import pytest

from engine.links import Link, bold_words, links_in, plain_words


@pytest.mark.parametrize(
    ("text", "links", "plain", "bold"),
    [
        ("To [[The fold]].", [Link("The fold", "The fold")], "To The fold.", "To **The fold**."),
        ("[[The killer|a stranger]]", [Link("The killer", "a stranger")], "a stranger", "**a stranger**"),
        ("[[ The killer \\| him ]]", [Link("The killer", "him")], "him", "**him**"),
        ("**[[The fold|it]]**", [Link("The fold", "it")], "**it**", "**it**"),
        ("**The fold**", [Link("The fold", "The fold", bold=True)], "**The fold**", "**The fold**"),
        ("[[]] and [a] [b]", [], "[[]] and [a] [b]", "[[]] and [a] [b]"),
    ],
)
def test_a_link_reads_as_its_words(text, links, plain, bold):
    assert (links_in(text), plain_words(text), bold_words(text)) == (links, plain, bold)


@pytest.mark.parametrize(
    "text", ["[[The killer|]]", "[[The\nkiller|a|b]]", "[[The killer|a [tall] man]]", "[[The killer [1]|a man]]"]
)
def test_an_odd_link_still_keeps_its_target_back(text):
    assert "killer" not in plain_words(text)
