"""Marks /rules on a file of questions: python -m tests.rulebook.marking FILE.

A line holds a question, its right topics, and perhaps a pattern that the reply must hold, with tabs between.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from bot.features.rules import views as rules
from bot.features.rules.search import MAX_LIKELY, look_up
from engine.model.game import Game

BATCHES = sorted(Path(__file__).with_name("questions").glob("*.tsv"))


class Mark(NamedTuple):
    question: str
    shown: list[str]
    sure: bool
    answered: bool


def mark(question, topics, pattern=""):
    found, right = look_up(question), set(topics.split("|"))
    if not found.topics:
        return Mark(question, [], sure=False, answered="none" in right)
    shown = [topic.title for topic in found.topics[: 1 if found.sure else MAX_LIKELY]]
    reply = rules.answer(question, found, Game())
    on_topic = bool(set(shown) & right) or ("none" in right and not found.sure)
    said = re.search(pattern, f"{reply.text}\n{reply.body}".replace("**", ""), re.IGNORECASE)
    return Mark(question, shown, found.sure, on_topic and bool(said))


def marks(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [mark(*line.split("\t")) for line in lines if not line.startswith("#")]


if __name__ == "__main__":
    for name in sys.argv[1:]:
        marked = marks(Path(name))
        missed = [each for each in marked if not each.answered]
        print(f"{name}: {len(marked) - len(missed)} of {len(marked)} answered;", end=" ")
        print(f"{sum(each.sure for each in marked)} sure, {sum(each.sure for each in missed)} of them wrong")
        for each in missed:
            print("  sure:" if each.sure else "  unsure:", each.question, each.shown)
