import pytest

from engine.parsing.cues import cue_text, cues_in


def read(text):
    return [cue_text(cue) for cue in cues_in(text)]


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("Leave a silence. Then Threat 3.", ["Threat 3"]),
        ("**Threat 10** for everyone, or apply +2 Threat", ["Threat 10", "Threat 2"]),
        ("It is Threat\n5, and they start again.", ["Threat 5"]),
        ("Call for Inspiring 9. If all fail, Threat 5.", ["Inspiring 9", "Threat 5"]),
        ("Will Power 12 to look away, or Vision (Hard).", ["Will Power 12", "Vision 20"]),
        ("A Vision check at RC 3, then a DC 15 Athletics check.", ["Vision 3", "Athletic 15"]),
        ("It takes a Very Hard Analysis roll.", ["Analysis 25"]),
        ("Everyone makes a Fear Check. Fear Checks again later.", ["Fear Check", "Fear Check"]),
        ("Inspiring 9 gets the truth. Threat level 4, and 2D6 damage.", ["Inspiring 9", "Threat 4", "2d6 damage"]),
        ("Each takes 2d10 Fear.", ["2d10 Fear"]),
        ("The fall does 10 damage, and the next d6 + 2 damage.", ["10 damage", "d6+2 damage"]),
        ("They lose 5 Vitality.", ["5 damage"]),
        ("Panicked 1 round", ["Panicked 1 round"]),
        ("She is Freezing for 1d4 Turns.", ["Freezing d4 turns"]),
        ("2d10 Fear, 5 damage and Bleeding.", ["2d10 Fear, 5 damage, Bleeding"]),
        ("Will Power 12; 2d10 Fear, Panicked 1 round.", ["Will Power 12; 2d10 Fear, Panicked 1 round"]),
        ("Athletic 10 or take 2d6 damage.", ["Athletic 10; 2d6 damage"]),
        ("Fear Check; 1d10 Fear", ["Fear Check; d10 Fear"]),
        ("- **At 4:** Threat 4.\n- At 6: 5 Fear.", ["Threat 4", "5 Fear"]),
        ("See [[Threat 9|the note]].", []),
    ],
)
def test_a_cue_is_read_as_its_command_would_read_it(text, cues):
    assert read(text) == cues


@pytest.mark.parametrize(
    "prose",
    [
        "Hearing 12 knocks, she opens the door. Driving 20 miles takes an hour.",
        "Speed 30 ft., Vision 60 feet, Power 240 volts.",
        "He lost his hearing 10 years ago. The threat 3 miles off is worse.",
        "Threat 11. Threat 0. Threat 1d4. Threat 2-4. Threat 3 or 4. Threat 2.5.",
        "It does 5-10 damage, or 5 to 10 damage, or 1/2 damage, or 2d6*2 damage.",
        "At 50 Fear she runs. Anyone with more than 75 Fear follows.",
        "Tea eases 5 Fear. Reduce it by 10 damage. That is −5 Fear.",
        "There is no Fear Check here, and don't call for a Fear Check in the hall.",
        "Ranks: Brawling 8, Vision 10",
        "She has Brawling 8. He is good, with Vision 3.",
        "Panicked, she runs. Bleeding 2 hours ago. Tired 1 hour and a half.",
        "It takes 5000 damage, or 0 Fear, or 2d6 fire damage.",
        "Call for Wil Power 12. It does 2 d6 damage.",
        "Presence 10:30, Focus 15%, Knowledge 1963.",
    ],
)
def test_prose_that_only_looks_like_a_cue_is_left_alone(prose):
    assert read(prose) == []


def test_a_cue_keeps_its_key_until_its_own_paragraph_is_edited():
    [first, second, third] = cues_in("Threat 3.\n\nThreat 3.\n\nThe bell. Threat 4.")
    assert len({first.key, second.key, third.key}) == 3
    assert cues_in("A new start. Threat 1.\n\nThe bell. Threat 4.")[1] == third
    assert cues_in("The bell. Threat 5.")[0].key != third.key
