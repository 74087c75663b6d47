"""A rule and the ones near it, or the likely ones when the search is not sure."""

from collections.abc import Iterator, Sequence

from bot.features.rules.excerpts import excerpt, prose
from bot.features.rules.search import MAX_LIKELY, Found, related
from bot.features.rules.topics import Kind, Topic
from bot.messages.replies import Button, Control, Reply
from bot.wording.text import escape
from engine.errors import quoted
from engine.model.game import Game

TOPIC = Control("rules")
GAP_CAVEAT = "Veil knows the game's reference screen, and your rulebook may say more. The advice is ours."
_RULINGS = "Unofficial. Rulings are Veil's own, not the game's."
# An unsure reply gives its first topics whole, while their text fits in this many characters.
_GIVEN_WHOLE, _ROOM = 2, 900
_OTHERWISE = "the Overseer decides, or calls for a check on whatever Skill fits."


def _headline(topic: Topic, game: Game) -> str:
    whose = " (Veil's tool, not the game's)" if topic.kind is Kind.TOOL else ""
    return f"**{topic.title}**{whose}: {topic.answer(game)}"


def _footer(topics: Sequence[Topic], shown: str) -> str:
    if any(topic.kind is Kind.GAP for topic in topics):
        return GAP_CAVEAT
    return _RULINGS if "ruling" in shown.lower() else ""


def _buttons(topics: Sequence[Topic]) -> list[Button]:
    return [TOPIC.button(topic.title, topic.id) for topic in topics]


def rule(topic: Topic, game: Game, near: Sequence[Topic]) -> Reply:
    line, body = _headline(topic, game), topic.text(game)
    return Reply(line, body, footer=_footer([topic], line + body), buttons=_buttons(near), update=True)


def _short_answers(question: str, likely: Sequence[Topic], game: Game) -> Iterator[str]:
    room = _ROOM
    for place, topic in enumerate(likely):
        whole = "\n".join(prose(topic, game))
        if place < _GIVEN_WHOLE and len(whole) <= room:
            room -= len(whole)
            yield f"{_headline(topic, game)}\n{whole}".strip()
        else:
            yield f"{_headline(topic, game)} {excerpt(topic, question, game)}".strip()


def answer(question: str, found: Found, game: Game) -> Reply:
    if found.sure:
        best, *others = found.topics
        return rule(best, game, related(best, others))
    likely = found.topics[:MAX_LIKELY]
    body = "\n\n".join(
        [*_short_answers(question, likely, game), f"*If none of these fits, I know of no rule for it: {_OTHERWISE}*"]
    )
    line = f"I'm not sure which rule you mean. The likeliest is **{likely[0].title}**; tap a topic for all of it."
    if found.faint:
        line = f"I'm not sure, but the game seems to have no rule for that, so {_OTHERWISE} These come nearest."
    return Reply(line, body, footer=_footer(likely, body), buttons=_buttons(likely))


def no_rule(question: str, starts: Sequence[Topic]) -> Reply:
    text = (
        f"I found no rule for {escape(quoted(question))}, so {_OTHERWISE} Try other words, or start from one of these."
    )
    return Reply(text, buttons=_buttons(starts))
