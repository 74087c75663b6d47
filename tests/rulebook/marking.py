"""Marks /rules on files of questions: python -m tests.rulebook.marking FILE...

A line holds a question, its right topics, and perhaps a pattern, with tabs between. A reply is right if its first 300
characters name a right topic and hold the pattern. The topic "none" means that it should know of no rule.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from bot.features.rules.answers import answer
from engine.model.game import Game

BATCHES = sorted(Path(__file__).with_name("questions").glob("*.tsv"))


class Mark(NamedTuple):
    question: str
    opening: str
    sure: bool
    answered: bool
    long: bool


def mark(question, topics, pattern=""):
    reply = answer(question, Game())
    text = f"{reply.text}\n{reply.body}".replace("**", "")
    opening = text[:300]
    on_topic = any(("no rule" if topic == "none" else f"{topic}:") in opening for topic in topics.split("|"))
    answered = on_topic and bool(re.search(pattern, opening, re.IGNORECASE))
    sure = not opening.startswith("I'm not sure")
    return Mark(question, opening, sure, answered, len(text + reply.footer) > 700)


def marks(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [mark(*line.split("\t")) for line in lines if not line.startswith("#")]


def summary(marked):
    missed = [each for each in marked if not each.answered]
    return (
        f"{len(marked) - len(missed)} of {len(marked)} answered, {sum(not each.sure for each in marked)} unsure, "
        f"{sum(each.sure for each in missed)} sure and wrong, {sum(each.long for each in marked)} long"
    )


if __name__ == "__main__":
    marked = [each for name in sys.argv[1:] for each in marks(Path(name))]
    for each in marked:
        if not each.answered:
            print(each.question, "->", each.opening[:90].replace("\n", " "))
    print(summary(marked))
