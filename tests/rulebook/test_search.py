import zlib

import pytest

from bot.features.rules.answers import answer
from bot.features.rules.index import index
from bot.features.rules.search import look_up, ranked, related
from bot.features.rules.topics import BY_ID, TOPICS
from engine import constants
from engine.model.game import Game
from engine.rules.weapons import LISTED
from tests.rulebook.ablation import marks_with_phrases_hidden
from tests.rulebook.marking import BATCHES, marks


def best(question):
    return next((topic.title for topic in ranked(question)), None)


def test_model_labelled_questions_are_answered_first_briefly_and_with_little_doubt():
    marked = [mark for batch in BATCHES for mark in marks(batch)]
    missed = [each for each in marked if not each.answered]
    assert len(marked) > 1000 and len(missed) <= len(marked) * 0.03, missed
    assert sum(each.sure for each in missed) <= len(marked) * 0.02, missed
    assert sum(not each.sure for each in marked) <= len(marked) * 0.15
    assert not [each for each in marked if each.long]


def test_most_wrong_answers_to_unforeseen_wording_are_given_with_doubt():
    marked = marks_with_phrases_hidden(seed=1)
    missed = [each for each in marked if not each.answered]
    assert len(missed) > 100 and sum(each.sure for each in missed) < len(missed) * 0.45
    assert sum(not each.sure for each in marked) < len(marked) * 0.25


def test_finding_no_rule_names_the_word_that_the_rulebook_lacks():
    assert "never says “tattoo”" in answer("can i get a tattoo", Game()).text


def test_a_detail_that_two_topics_share_is_said_once():
    reply = answer("fear over 100", Game())
    assert (reply.text + reply.body).count("Fear stops at 100") == 1


def test_a_plain_question_gets_a_sure_answer_and_a_doubtful_one_does_not():
    for question in ("who goes first", "death saves", "nat 1", "how much ammo do i have", "inititive"):
        assert look_up(question).sure, question
    for question in ("can i bribe the ghost with a sandwich", "does the umbrella count as heavy when wet"):
        assert look_up(question).topics and not look_up(question).sure, question


def test_every_detail_can_be_shown_and_has_a_trigger_that_the_search_can_read():
    for topic in TOPICS.values():
        assert {each.detail.template for each in index().triggers[topic]} == {each.template for each in topic.details}
        assert all(len(topic.answer(Game(), detail)) < 600 for detail in topic.details), topic.title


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
