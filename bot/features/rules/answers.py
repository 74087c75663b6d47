"""The replies to /rules: a short answer with buttons for more, and a topic in full."""

from collections.abc import Sequence

from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.rules.effects import EffectRow, find_effect
from bot.features.rules.personal import is_about_asker, own_numbers
from bot.features.rules.search import TOPIC_NAMES, Found, TopicMatch, look_up, related, unknown_words
from bot.features.rules.topics import BY_ID, TOPICS, WRITTEN, Topic, TopicKind
from bot.messages.replies import Button, Control, Reply
from bot.wording.text import escape
from engine.errors import Refusal, listed, quoted
from engine.model.game import Game

TOPIC = Control("rules")
_CAVEATS = {TopicKind.GAP: "Our advice; your rulebook may say more.", TopicKind.TOOL: "Veil's tool, not the game's."}
_RULINGS = "Rulings are Veil's own, not the game's."
_STARTING_POINTS = [TOPICS["How to play"], WRITTEN[0], TOPICS["Reality Checks"]]
_UNSURE = "I'm not sure. "
# These topics' full text is the answer, so it is shown at once.
_ALWAYS_IN_FULL = ("How to play", "Contents")
# A second topic is answered only if the reply stays within this many characters.
_MAX_LENGTH = 560


def _line(match: TopicMatch, game: Game) -> str:
    return f"**{match.topic.title}**: {match.topic.answer(game, match.detail)}"


def _buttons(topics: Sequence[Topic]) -> list[Button]:
    return [TOPIC.button(topic.title, topic.id) for topic in topics]


def _in_full(topic: Topic, game: Game) -> Reply:
    line, body = _line(TopicMatch(topic), game), topic.text(game)
    footer = _CAVEATS.get(topic.kind, _RULINGS if "ruling" in (line + body).lower() else "")
    return Reply(line, body, footer=footer, buttons=_buttons(related(topic)), update=True)


def _short_answer(found: Found, game: Game, numbers: str) -> Reply:
    first, *others = found.answers
    topic = first.topic
    if found.sure and topic.title in _ALWAYS_IN_FULL:
        return _in_full(topic, game)
    line = f"{_line(first, game)} {numbers}".strip()
    if not found.sure:
        line = _UNSURE + line
    # Two topics may share a detail, which is said once.
    news = [other for other in others if not (other.detail and other.detail.text(game) in line)]
    body = "\n".join(_line(other, game) for other in news)
    if len(line + body) > _MAX_LENGTH:
        body = ""
    if topic.kind in _CAVEATS:
        line += f" *{_CAVEATS[topic.kind]}*"
    buttons = [TOPIC.button("More", topic.id), *_buttons(related(topic, found.topics[1:]))]
    return Reply(line, body, buttons=buttons)


def _effect(row: EffectRow, game: Game) -> Reply:
    table = TOPICS[f"{row.track.capitalize()} Effects"]
    source = "this campaign's table" if game.own_table(row.track) else "our own starter table"
    text = (
        f"**{table.title}**: “{escape(row.text)}” is from {source}. "
        "It is a line to play, changes no number, and lasts the Investigation (our ruling)."
    )
    return Reply(text, buttons=[TOPIC.button("More", table.id), *_buttons(related(table))])


def _no_rule(question: str, found: Found) -> Reply:
    """The reply when no rule fits. It names any unknown words, since the rule may exist under another name."""
    text = f"I know of no rule for {escape(quoted(question))}. "
    if unknown := unknown_words(question):
        words = listed([escape(quoted(word)) for word in unknown[:3]], "or")
        text += f"My rulebook never says {words}, but it may use another word. "
    text += "Try other words, or one of these. Failing that, the Overseer decides, or calls for a check."
    return Reply(text if found.sure else _UNSURE + text, buttons=_buttons(found.topics[:4] or _STARTING_POINTS))


def answer(question: str, game: Game, asker: int | None = None, *, public: bool = False) -> Reply:
    """The reply to a rules question. A reply that finds no rule is always private."""
    found, row = look_up(question), find_effect(question, game)
    if row and not TOPIC_NAMES.exact(question) and (row.by_name or not found.sure):
        return _effect(row, game).replace(private=not public)
    if not found.answers:
        return _no_rule(question, found)
    who = game.current(asker) if asker and is_about_asker(question) else None
    numbers = own_numbers(found.answers[0].topic, who, game.rules, public=public)
    return _short_answer(found, game, numbers).replace(private=not public)


@tapped(TOPIC, Needs.NOTHING)
async def on_topic(visit: Visit, id: int) -> Reply:
    if (topic := BY_ID.get(id)) is None:
        raise Refusal("That topic has a new name. Look it up with /rules.")
    return _in_full(topic, visit.game)
