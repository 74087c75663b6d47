"""Finds text in the wrong half: what players would read too soon, and what was meant for them but is not quoted."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.constants import TRAIT_NAMES
from engine.errors import quoted
from engine.links import links_in, plain_words
from engine.names import fold
from engine.parsing.cases.outline import Fault, Problem, ThingKind
from engine.parsing.cases.vocabulary import SECRET
from engine.parsing.cues import cue_text, cues_in
from engine.parsing.proofreading.things import CLUES, TextLine, Written

_ASIDE = re.compile(r"[(\[](?=[^()\[\]]*[^\W\d]{2})[^()\[\]]++[)\]]")
_TELLING = re.compile(
    r"\b(?:secretly|red herring|culprit|only if|pro(?:of|ves) that|spoilers?|a\.?k\.?a"
    r"|in disguise|who (?:killed|murdered|did it))\b"
    r"|(?:[,:–—]| -| is) (?:the |a |an )?(?:real |true |secret )?"
    r"(?:really|actually|killer|murderer|villain|traitor|lying|liar|impost[eo]r|guilty|fake|cultist)\b",
    re.IGNORECASE,
)
_FOR_THE_OVERSEER = re.compile(
    r"\b(?:[GD]M|Overseer|PCs?|NPCs?)\b|(?i:\b(?:the|your) players\b|\bred herring\b|\bif (?:they|the investigators) "
    r"(?:fail|pass|succeed|roll)\b|[(\[](?:secret|spoiler|note|keeper)\b"
    r"|[(\[][^()\[\]]{0,60}\b(?:really|actually|secretly|in fact|in truth|is lying)\b"
    r"|\b(?:Check|Stakes):)"
)
# How an Overseer's notes sound. A story may use these words too, so a match is only a guess.
_ORDER = (
    r"(?:Don.t|Do not|Never|Only) (?:tell|reveal|show|mention|read|let them)|(?:Let|Have|Make|Give|Tell|Ask) them"
    r"|(?:Then )?(?:[Ss]how|[Rr]eveal|[Rr]oll on|[Cc]all for|[Rr]ead this|Pause (?:here|for))|Note to self"
    r"|(?:If|When|Once|Unless) (?:they|asked|pressed|anyone|someone|nobody)|Anyone who"
    r"|(?:Secret|Note|N\.?B\.?|At \d++):"
)
_TRUTH = (
    r"secretly|in truth|in reality|unknown to|(?:is|are) lying(?=[.,;:]| about)|lies about"
    r"|is (?:really |actually )?the (?:real )?(?:killer|murderer|culprit|traitor|villain)"
    r"|s?he (?:killed|murdered|poisoned|strangled|drowned (?:his|her|the)|did it|will (?:confess|admit|lie)"
    r"|is (?:really|actually|(?:not )?the real)|knows (?:that|about|where|who|the truth))"
)
_RULES = (
    r"(?:each|a) player|(?:the|an) investigators?|this clue|\d*d\d+ [a-z]+|on a (?:success|failure|pass|fail)"
    rf"|(?-i:{'|'.join(TRAIT_NAMES.things)}) (?:check|roll)"
)
_REMARK = r"\((?!The |An? )[A-Z][^()]{8,}[.!]\)|\[\w++(?: [\w']++){3,}[^][]*+\]| // "
_LIKE_A_NOTE = re.compile(rf"(?:^ ?|(?<=[.!? ] )|(?<=\())(?:{_ORDER})(?!\w)|(?i:\b(?:{_TRUTH}|{_RULES})\b)|{_REMARK}")
_ABOUT_PLAY = re.compile(
    r"(?i)\b(?:they|them|if|when|once|whoever|anyone|show|read|players?|check|roll)\b"
    r"|\*\*|\[\[|:\W*$|^[\w ]{1,20}:"
)
_ADVICE = re.compile(r"(?i)\b(?:whoever|anyone|(?:if|unless) they|they (?:can|may|must)|(?:tell|let|give)s? them)\b")
# Words that explain, where a description would only say what is there. A name is one of them.
_EXPLAINS = re.compile(r"\b(?:was|were|had|did|will|would|can|may|must|because|[Ss]?[Hh]e|[Tt]his)\b|[a-z,] [A-Z]")
_SENDS_THERE = re.compile(r"\b(?:See|Go to) \[\[")
_BRINGS_IN = re.compile(r"(?i)\b(?:read|this|later|if|when|once|after)\b")
_SPEECH = re.compile(r'["“][^"“”]*+(?:["”]|$)|(?<!\*)\*[^*]++\*')
_IN_PERSON = re.compile(r"\b(?:[Yy]our?|I|me|[Mm]y|[Ww]e|us)\b")
_READ_ALOUD = re.compile(
    r"""^[<»] ?\w"""
    r"|(?i:\byou (?:can )?(?:see|hear|smell|notice|find|feel|step|enter|have been|are)\b|\b(?:at|behind|around) you\b)"
)
_BACKSTORY = re.compile(r"(?:the)?(?:truth|secrets?|solution|backstory|what(?:really)?happened|(?:gm|overseers?)notes)")
_SEEN_AT_THE_START = (ThingKind.INVESTIGATOR, ThingKind.COUNTER)


def _would_read(line: int, words: str) -> Problem:
    message = f"Players would read {quoted(words.rstrip('.'))}. If it is for you, move it to a line with no >."
    return Problem(line, message, Fault.SPOILER)


def spoilers(things: Sequence[Written]) -> Iterator[Problem]:
    names = [re.sub(r"(?i)^(?:the|an?) ", "", each.title) for each in things if each.kind is ThingKind.ENTITY]
    entity = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b", re.IGNORECASE) if names else None
    for thing in things:
        title, shown = thing.section.title, [line for line in thing.lines if line.quoted]
        is_ever_shown = thing.is_opening or thing.kind is not ThingKind.NOTE or shown
        if is_ever_shown and (_ASIDE.search(title) or _TELLING.search(title) or cues_in(title)):
            advice = f"Players see the whole title {quoted(title)}. Move any aside into the text below it."
            yield Problem(thing.line, advice, Fault.SPOILER)
        for setting in thing.section.settings if thing.kind is ThingKind.INVESTIGATOR else ():
            if _TELLING.search(setting.value):
                message = f"Players can read {quoted(setting.value)} on the sheet. Move any secret to a line below."
                yield Problem(setting.line, message, Fault.SPOILER)
        for line in shown:
            text = plain_words(line.text)
            if found := [cue_text(cue) for cue in cues_in(text)] or _FOR_THE_OVERSEER.findall(text):
                yield _would_read(line.number, found[0])
        if entity and (thing.is_opening or thing.kind in _SEEN_AT_THE_START):
            for line in [TextLine(thing.line, title, quoted=True), *shown]:
                if name := entity.search(plain_words(line.text)):
                    message = f"Players read this at the start, and it names {quoted(name[0])}, a hidden Entity."
                    yield Problem(line.number, f"{message} Leave the name out.", Fault.SPOILER)
        for part in thing.section.parts:
            file = posixpath.basename(part.picture)
            if part.quoted and SECRET.search(file.replace("_", " ")):
                message = f"Players would see the picture {quoted(file)}. If it is for you, take away its >."
                yield Problem(part.line, message, Fault.SPOILER)


def secrets_in_quotes(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds quoted text that sounds like an Overseer's note, or that names an Entity or an ending in a link."""
    hidden = {fold(each.title) for each in things if each.kind in (ThingKind.ENTITY, ThingKind.ENDING)}
    for thing in things:
        is_backstory = thing.kind is ThingKind.NOTE and not thing.is_opening and _BACKSTORY.fullmatch(fold(thing.title))
        is_too_soon = thing.kind not in (ThingKind.ENTITY, ThingKind.ENDING)
        for line in (line for line in thing.lines if line.quoted):
            names_one = is_too_soon and any(fold(link.words) in hidden for link in links_in(line.text))
            narration = _SPEECH.sub("", plain_words(line.text))
            note = _LIKE_A_NOTE.search(narration)
            if note and not _IN_PERSON.search(narration[note.start() :].partition(".")[0]):
                yield _would_read(line.number, narration[note.start() :])
            elif _SENDS_THERE.search(line.text) or names_one or is_backstory:
                yield _would_read(line.number, plain_words(line.text))
            is_backstory = None  # Its first line stands for the rest.


def quotes_apart(things: Sequence[Written], typed: Sequence[str]) -> Iterator[Problem]:
    """Finds a last quoted line with a link or advice, and a later quote that has no words to bring it in."""
    titles = {fold(thing.title) for thing in things}
    for thing in things:
        for line in [line for line in thing.lines if line.quoted][1:][-1:]:
            text = _SPEECH.sub("", plain_words(line.text).replace("**", ""))
            has_a_link = any(fold(link.words) in titles and link.words in text for link in links_in(line.text))
            if (has_a_link or (not thing.section.secret and _ADVICE.search(text))) and not _IN_PERSON.search(text):
                yield _would_read(line.number, plain_words(line.text))
        parts = [part for part in thing.section.parts if part.text]
        for at, (before, part) in enumerate(pairwise(parts), 1):
            is_later = thing.kind is ThingKind.NOTE or any(each.quoted for each in parts[:at])
            is_apart = part.quoted and is_later and not typed[part.line - 2].startswith(">")
            if not is_apart or not typed[part.line - 1].startswith(">") or before.text.rstrip("*_").endswith(":"):
                continue
            is_brought_in = not before.quoted and _BRINGS_IN.search(before.text)
            speaks = _IN_PERSON.search(part.text) or re.match(r'["“_]|\*[^*]', part.text)
            if "[[" in part.text or not (speaks or is_brought_in or (at == 1 and not before.quoted)):
                yield _would_read(part.line, plain_words(part.text))


def lost_quote_marks(things: Sequence[Written]) -> Iterator[Problem]:
    """Finds a secret passage that sounds as if it is for players, or that stands where others have a quote."""
    shown = [thing for thing in things if thing.has_quote]
    quote_comes_first = len(shown) > 7 and sum(not thing.section.parts[0].quoted for thing in shown) == 1
    for thing in things:
        parts = thing.section.parts
        for at, part in enumerate(parts):
            if part.quoted or part.rows or part.text[:1] in "(-" or part.line < thing.line:
                continue
            is_in_place = not at or parts[at - 1].quoted
            is_above_a_quote = at + 1 < len(parts) and parts[at + 1].quoted and (at or quote_comes_first)
            narration = _SPEECH.sub("", part.text)
            # A person's lines are often kept for the Overseer to say.
            is_speech = thing.kind is not ThingKind.PERSON and part.text[0] in '"“' and not narration.strip()
            sounds_right = is_speech or _READ_ALOUD.search(narration)
            is_one_too_many = at and thing.kind in CLUES and at + 1 < len(parts) and not _EXPLAINS.search(narration)
            is_likely = is_in_place and (sounds_right or is_above_a_quote or is_one_too_many)
            if is_likely and not (_ABOUT_PLAY.search(narration) or cues_in(part.text)):
                message = f"{quoted(part.text)} stays secret. If players should read it, begin it with >."
                yield Problem(part.line, message, Fault.WITHHELD)
