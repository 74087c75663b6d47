"""Parses a check: its Skill or die, its difficulty and its modifiers. It also recognises a Fear Check."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from engine import limits
from engine.action import who
from engine.constants import (
    ABILITY_OF,
    CALL_NAMES,
    DIFFICULTIES,
    EASIEST_RC,
    FAVOURED_BONUS,
    FEAR,
    LADDER,
    MAX_FEAR,
    MAX_RANK,
    MAX_RC,
    TRAIT_NAMES,
    WEAPON_CLASSES,
)
from engine.dice import normalised, on_ladder, plain
from engine.errors import Refusal, listed, quoted
from engine.model.challenges import Challenge
from engine.names import Names
from engine.parsing.check_parts import AGAINST, FAVOURED_WORDS, CheckParts, check_parts
from engine.rules.checks import CheckRequest
from engine.rules.odds import FearQuestion
from engine.rules.weapons import WEAPON_NAMES

T = TypeVar("T")
# Finds the Skills that a word from another game, such as stealth, may mean.
Likely = Callable[[str], list[str]]

DIFFICULTY_NAMES = Names(
    "difficulty",
    DIFFICULTIES,
    {f"{name} {label}{rc}": name for name, rc in DIFFICULTIES.items() for label in ("", "RC")},
    f"Give a number from 1 to {MAX_RC}, or a name such as {listed(list(DIFFICULTIES), 'or')}.",
)
_AGAINST = re.compile(rf"^(?:(?:{AGAINST})[ :]*)+")
_RC = re.compile(r"(-?[0-9]{1,9}) ?(?:\+|or (?:more|higher|better))?")
# As replies write it: RC 10 (Easy).
_NUMBER_THEN_NAME = re.compile(r"([0-9]+) ?\(?((?:very )?(?:easy|hard)|medium|impossible)\)?")
# Name matching ignores punctuation, so these must be refused: they were meant to change the roll.
_ARITHMETIC = re.compile(r"[+*/<>=×]|-$")


def _by_name(names: Names[T], text: str, advice: str) -> T:
    if _ARITHMETIC.search(plain(text)):
        raise Refusal(f"I can't read {quoted(text)} as a {names.kind}. {advice}")
    return names.find(text)


def parse_difficulty(text: str | None) -> int | None:
    if text is None:
        return None
    source = _AGAINST.sub("", normalised(text))
    if match := _RC.fullmatch(source):
        return limits.within("A difficulty", int(match[1]), 1, MAX_RC)
    if match := _NUMBER_THEN_NAME.fullmatch(source):
        text = f"{match[2]} {match[1]}"
    elif DIFFICULTY_NAMES.exact(source):
        text = source
    elif weapon := WEAPON_NAMES.exact(source):
        number = WEAPON_CLASSES[weapon.complexity].rc
        raise Refusal(f"That is a weapon, and /attack rolls its damage too. For its RC alone, write it like {number}.")
    return _by_name(DIFFICULTY_NAMES, text, DIFFICULTY_NAMES.hint)


def parse_trait(text: str, names: Names[str] = TRAIT_NAMES, likely: Likely | None = None) -> str:
    if names is TRAIT_NAMES and CALL_NAMES.exact(text) == FEAR:
        raise Refusal("A Fear Check has a command of its own: /fear check.")
    if likely and not (names.exact(text) or names.beginning_with(text)) and (meant := likely(text)):
        raise Refusal(f"There is no {names.kind} called {quoted(text)}. Did you mean {listed(meant[:5], 'or')}?")
    return _by_name(names, text, "Give its name alone, such as Vision.")


def _exact_trait(words: list[str]) -> str | None:
    """The Skill or Ability that these words name. They may give both, as a sheet lists each Skill under its Ability."""
    for at in range(1, len(words)):
        one, other = (TRAIT_NAMES.exact(" ".join(half)) for half in (words[:at], words[at:]))
        if one and other and (ABILITY_OF.get(one) == other or ABILITY_OF.get(other) == one):
            return one if one in ABILITY_OF else other
    return TRAIT_NAMES.exact(" ".join(words)) if words else None


def _rc_in(text: str) -> int | None:
    with suppress(Refusal):
        return parse_difficulty(text)
    return None


def _with_numbers_assigned(parts: CheckParts) -> CheckParts:
    """The parts with each unlabelled number moved to the Ranks or the bonuses, if it can mean nothing else."""
    ranks, signed, bare = list(parts.ranks), list(parts.signed), list(parts.bare)
    # A number below the lowest named difficulty is a Rank.
    if len(bare) == 1 and not ranks and (parts.dice or parts.words) and (bare[0] < EASIEST_RC or parts.difficulties):
        ranks.append(bare.pop())
    first = next((number for number in signed if number >= 0), None)
    if parts.dice and not ranks and first is not None:
        signed.remove(first)
        ranks.append(first)
    return replace(parts, ranks=ranks, bonuses=[*parts.bonuses, *signed], signed=[], bare=bare)


def written_check(parts: CheckParts) -> str:
    """The check in standard form, such as `Vision d8+2 vs 10`, leaving out any part that can't be read."""
    parts = _with_numbers_assigned(parts)
    die = next((f"d{sides}" for sides in parts.dice if sides in LADDER), "")
    trait = _exact_trait(parts.words) or ""
    rank = min(parts.ranks[0], MAX_RANK) if parts.ranks else 0
    bonus = max(min(sum(parts.bonuses), limits.BONUS), -limits.BONUS)
    if die or not trait:
        roll = f"{die or 'd8'}{f'+{rank}' if rank or bonus > 0 else ''}{f'{bonus:+}' if bonus else ''}"
    else:
        roll = f"{f'rank {rank}' if parts.ranks else ''}{f' {bonus:+}' if bonus else ''}".strip()
    rcs = [f"vs {_rc_in(text) or DIFFICULTIES['Easy']}" for text in parts.difficulties[:1]]
    shifts = ["upgraded" if step > 0 else "downgraded" for step in parts.shifts[:1]]
    return " ".join(filter(None, (trait, roll if die or trait or rank else "d8+2", *rcs, *shifts)))


def _examples(typed: CheckParts) -> str:
    """One or two valid checks that the user may have meant, for a refusal."""
    if (
        not typed.dice
        and typed.bare
        and typed.bare[0] in LADDER
        and (len(typed.bare) > 1 or typed.signed or not typed.words)
    ):
        typed = replace(typed, dice=typed.bare[:1], bare=typed.bare[1:])
    starred = typed.dice and not typed.bare and typed.unread in (["*"], ["★"], ["⭐"])
    if starred or FAVOURED_WORDS & set(typed.words):
        typed = replace(typed, words=[], bonuses=[*typed.bonuses, FAVOURED_BONUS])
    parts = _with_numbers_assigned(typed if set(typed.unread) <= set(">=/@") else replace(typed, bare=[]))
    readings = []
    for number in parts.bare[-1:]:
        others = _with_numbers_assigned(replace(parts, bare=parts.bare[:-1]))
        if not others.ranks and number <= MAX_RANK:
            readings.append(replace(others, ranks=[number]))
        if not others.difficulties and 0 < number <= MAX_RC:
            readings.append(replace(others, difficulties=[str(number)]))
    return " or ".join(map(written_check, readings or [parts]))


def _is_clear(parts: CheckParts) -> bool:
    """Whether every part was understood, and no die, Rank, difficulty or shift is given twice."""
    once = (parts.dice, parts.ranks, parts.difficulties, parts.shifts)
    unread = parts.bare or parts.unread or not all(map(_rc_in, parts.difficulties))
    return bool(parts.dice or parts.words) and not unread and all(len(each) < 2 for each in once)


def _parse(text: str, likely: Likely | None = None, *, rc_given: bool = False) -> CheckRequest:
    typed = check_parts(limits.one_line("A check", text, limits.REASON))
    if normalised(text).isalpha() and TRAIT_NAMES.beginning_with(text):
        return CheckRequest(TRAIT_NAMES.find(text))
    if command := fear_check_meant(typed):
        raise Refusal(f"A Fear Check has a command of its own: {command}. For a plain d100, use /roll.")
    if rc_given and len(typed.bare) == 1 and typed.dice and not (typed.ranks or typed.signed):
        typed = replace(typed, ranks=typed.bare, bare=[])
    parts = _with_numbers_assigned(typed)
    trait, words = _exact_trait(parts.words), " ".join(parts.words)
    # Next to other parts, one or two letters are unlikely to be the beginning of a Skill.
    too_short = len(words) < 3 and parts != CheckParts(words=parts.words)
    unknown = words and not trait and (too_short or (parts.dice and len(TRAIT_NAMES.beginning_with(words)) != 1))
    if unknown or not _is_clear(parts):
        raise Refusal(f"I can't read {quoted(text)} as a check. Write it like {_examples(typed)}.")
    if words and not trait:
        try:
            trait = parse_trait(words, likely=likely)
        except Refusal as refusal:
            raise Refusal(f"{refusal} With no sheet, write your die and Rank like d8+2.") from None
    return CheckRequest(
        trait or "",
        on_ladder(parts.dice[0]) if parts.dice else None,
        parse_difficulty(parts.difficulties[0]) if parts.difficulties else None,
        bonus=sum(parts.bonuses),
        shift=sum(parts.shifts),
        rank=parts.ranks[0] if parts.ranks else None,
    )


def _with_options(request: CheckRequest, bonus: int, shift: int, rank: int | None) -> CheckRequest:
    """The request with the command's options added. If the `rank` option differs, the 2 in `d8+2` becomes a bonus."""
    if rank is not None and request.rank not in (None, rank):
        bonus += request.rank or 0
    rank = request.rank if rank is None else rank
    return replace(request, bonus=request.bonus + bonus, shift=request.shift + shift, rank=rank)


@lru_cache(maxsize=1024)
def parse_check(
    skill: str,
    difficulty: str | None = None,
    roller: who.Who = None,
    *,
    bonus: int = 0,
    shift: int = 0,
    rank: int | None = None,
    likely: Likely | None = None,
) -> CheckRequest:
    """Parses the options of /rc. The first number added to a die is the Rank, and any other is a bonus."""
    request, rc = _parse(skill, likely, rc_given=difficulty is not None), parse_difficulty(difficulty)
    if rc and request.rc not in (None, rc):
        raise Refusal(f"That gives two difficulties, {request.rc} and {rc}. Leave the difficulty option out.")
    return _with_options(replace(request, rc=rc or request.rc, roller=roller), bonus, shift, rank)


def parse_attack_die(text: str | None, *, bonus: int = 0, shift: int = 0, rank: int | None = None) -> CheckRequest:
    """Parses /attack's die, with any Rank. The option can only be a die, so the d may be left out."""
    if not text:
        return CheckRequest(bonus=bonus, shift=shift, rank=rank)
    source = re.sub(r"^(?=[0-9]+(?![0-9]| ?d))", "d", normalised(text))
    parts = check_parts(source)
    if len(parts.dice) != 1 or fear_check_meant(parts) or parts.difficulties:
        dice = [sides for sides in (*parts.dice, 8) if sides in LADDER][:1]
        example = written_check(replace(parts, dice=dice, words=[], difficulties=[]))
        why = "The weapon sets the difficulty" if parts.difficulties else f"I can't read {quoted(text)} as a die"
        against = len(parts.dice) == 2 and re.search(rf"(?:{AGAINST}) ?1?(d[0-9]+)$", source)
        raise Refusal(f"{why}. Write it like {example}{f', and give {against[1]} as the target' if against else ''}.")
    return _with_options(_parse(source, rc_given=True), bonus, shift, rank)


def parse_challenge(skill: str, difficulty: str | None = None) -> Challenge:
    trait, rc = parse_trait(skill, CALL_NAMES), parse_difficulty(difficulty)
    if trait == FEAR and rc is not None:
        raise Refusal("A Fear Check is against each Investigator's own Fear. Leave the difficulty out.")
    return Challenge(trait=trait, rc=rc)


def _is_fear_check(parts: CheckParts) -> bool:
    return parts.dice == [100] or CALL_NAMES.exact(" ".join(parts.words[:1])) == FEAR


def _fears(parts: CheckParts) -> list[int]:
    numbers = (*parts.bare, *(int(rc) for rc in parts.difficulties if rc.isdigit()))
    return [number for number in numbers if number <= MAX_FEAR]


def fear_check_meant(parts: CheckParts) -> str | None:
    """The /fear check command to suggest if these parts look like a Fear Check. Otherwise None."""
    if not _is_fear_check(parts):
        return None
    fears, modifier = _fears(parts), sum((*parts.signed, *parts.bonuses))
    current = f" current:{fears[0]}" if len(fears) == 1 else ""
    return f"/fear check{current}{f' modifier:{modifier}' if current and 0 < abs(modifier) <= limits.BONUS else ''}"


def parse_fear_question(skill: str, difficulty: str | None, roller: who.Who, bonus: int) -> FearQuestion | None:
    """Parses the options of /odds, where the difficulty is the Fear to beat. None if they are not a Fear Check."""
    if not _is_fear_check(check_parts(limits.one_line("A check", skill, limits.REASON))):
        return None
    text = f"{skill} vs {difficulty}" if difficulty else skill
    parts = check_parts(text)
    fears = _fears(parts)
    other_words = [word for word in parts.words if CALL_NAMES.exact(word) != FEAR]
    unread = other_words or parts.unread or parts.ranks or parts.shifts or parts.dice not in ([], [100])
    if unread or len(fears) > 1 or len(fears) < len(parts.bare) + len(parts.difficulties):
        raise Refusal(f"I can't read {quoted(text)} as a Fear Check. Give Belief and Fear, like d100+5 vs 30.")
    # As with a Rank, only a number that is added to the die overrides the sheet's.
    belief, *others = parts.signed if parts.dice and parts.signed else (None, *parts.signed)
    bonus += sum(filter(None, (*others, *parts.bonuses)))
    return FearQuestion(fears[0] if fears else None, belief, bonus, roller)
