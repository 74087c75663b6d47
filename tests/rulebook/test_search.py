import zlib

import pytest

from bot.features.rules.excerpts import excerpt
from bot.features.rules.search import look_up, ranked, related
from bot.features.rules.topics import BY_ID, TOPICS
from engine import constants
from engine.model.game import Game
from engine.rules.weapons import LISTED
from tests.rulebook.marking import BATCHES, marks


def best(question):
    return next((topic.title for topic in ranked(question)), None)


@pytest.mark.parametrize("batch", BATCHES, ids=lambda path: path.name)
def test_model_labelled_questions_are_answered_and_never_surely_wrong(batch):
    marked = marks(batch)
    missed = [each for each in marked if not each.answered]
    assert len(marked) >= 50 and len(missed) <= len(marked) // 20, missed
    assert not [each for each in missed if each.sure]


def test_a_plain_question_gets_a_sure_answer_and_a_doubtful_one_does_not():
    for question in ("who goes first", "death saves", "nat 1", "how much ammo do i have", "inititive"):
        assert look_up(question).sure, question
    for question in ("stack", "can i bribe the ghost with a sandwich", "fear damage threat"):
        assert look_up(question).topics and not look_up(question).sure, question


def test_an_excerpt_keeps_its_rulings_mark():
    said = excerpt(TOPICS["First Aid"], "first aid fails", Game())
    assert said == "**Ruling:** If it fails, you may try again."


def test_a_topic_of_the_first_release_keeps_its_id():
    assert BY_ID[zlib.crc32(b"Dicing with Death")].title == "Dicing with Death"


def test_every_ability_skill_weapon_and_condition_is_found_by_name():
    names = [
        *constants.ABILITIES,
        *constants.ABILITY_OF,
        *constants.CONDITIONS,
        *(name.partition(" (")[0] for name in LISTED),
    ]
    assert [best(name.lower()) for name in names] == names


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("hit points", "Vitality"),
        ("crit", "Critical hits"),
        ("saving throw", "Reality Checks"),
        ("what happens at 0 hp", "Dicing with Death"),
        ("inititive", "Initiative"),
        ("paralyzed", "Paralysed"),
        ("best banana bread recipe", None),
        ("???", None),
    ],
)
def test_other_games_words_and_misspellings(question, title):
    assert best(question) == title


def test_every_topic_has_an_id_of_its_own_and_leads_to_others():
    assert len(BY_ID) == len(TOPICS)
    assert all(1 <= len(related(topic)) <= 5 for topic in TOPICS.values())
