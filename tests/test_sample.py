"""The sample case can be run from its cards alone."""

from bot.sample import loader
from engine.links import links_in
from engine.model.counters import Counter
from engine.parsing.cues import cue_text, cues_in
from engine.rules.beats import beats_of

CASE = loader.opened().case
CARDS = {item.title: item for item in (CASE.opening, *CASE.items) if item.noun != "ready-made"}
LEADS_TO = {
    title: {link.title for link in links_in(item.thing.secret) if not link.bold} for title, item in CARDS.items()
}
ENDINGS = {title for title, item in CARDS.items() if item.noun == "ending"}


def reached_from(title):
    reached = [title]
    for each in reached:
        reached += LEADS_TO[each].difference(reached)
    return set(reached)


def test_links_lead_from_the_opening_to_every_card():
    assert reached_from(CASE.title) == set(CARDS)


def test_every_card_that_is_shown_leads_on_to_every_ending():
    assert {"Thirteen", "One for one", "Strays", "Morning"} == ENDINGS
    shown = [title for title, item in CARDS.items() if item.thing.text and title not in ENDINGS]
    assert [title for title in shown if not reached_from(title) >= ENDINGS] == []


def test_no_card_is_long_or_asks_for_a_typed_command():
    assert [title for title, item in CARDS.items() if len(item.thing.text + item.thing.secret) > 1_100] == []
    assert [title for title, item in CARDS.items() if "`/" in item.thing.secret.replace("`/pause`", "")] == []


def test_its_knocks_are_beats_with_their_cues():
    [knocks] = [item.thing for item in CASE.items if isinstance(item.thing, Counter)]
    assert {beat.at: [cue_text(cue) for cue in cues_in(beat.text)] for beat in beats_of(knocks)} == {
        2: ["Threat 3"],
        4: ["Threat 4"],
        6: ["Threat 4"],
        8: [],
        10: ["Threat 6"],
        12: [],
    }
