"""Reading a prepared check such as `Vision 10`, and a power such as `Dirge: Will Power 12; 2d10 Fear`."""

import re
from contextlib import suppress

from engine import limits
from engine.action.visibility import Sight
from engine.constants import CALL_NAMES
from engine.dice import plain
from engine.errors import Refusal, quoted
from engine.model.beings import Entity
from engine.model.challenges import Challenge, Power
from engine.names import clean_name, fold
from engine.parsing.checks import parse_challenge
from engine.parsing.stakes import MAX_CHARACTERS, parse_stakes, stakes_text
from engine.rules.calls import power_names

_NAMES_IN_OTHER_GAMES = {
    "Vision": "perception spot spothidden notice search observation awareness",
    "Hearing": "listen",
    "Analysis": "investigation investigate insight psychology intelligence",
    "Knowledge": "history lore research libraryuse science",
    "Will Power": "wisdom resolve composure",
    "First Aid": "medicine",
    "Athletic": "strength constitution swim",
    "Parkour": "acrobatics climb jump",
    "Speed": "dexterity agility dodge",
    "Finesse": "stealth sneak lockpicking locksmith",
    "Diplomatic": "persuade persuasion",
    "Personality": "charisma charm",
    "Deceptive": "bluff fasttalk",
    "Occultism": "occult arcana religion",
    "Engineering": "repair mechanics",
}
# Our nearest Skill to each of theirs. It is only suggested, since the author may want another.
SKILLS_OF_OTHER_GAMES = {theirs: ours for ours, names in _NAMES_IN_OTHER_GAMES.items() for theirs in names.split()}

_MAX_IN_A_POWER = MAX_CHARACTERS + 2 * limits.NAME
_FILLER = re.compile(
    r"^an? |\b(?:reality|check|roll|test|difficulty|against|at|vs)\b|[(),:.](?![0-9])|[(,:]| - |(?<=[a-z])-"
)
_DIGIT_AFTER_A_WORD = re.compile(r"(?<=[a-z]{4})(?=[0-9])")
_AFTER_A_NAME = re.compile(r":|\s[-–]\s|—")
# A full stop also ends a part, unless it could belong to Dr. or Mrs.
_FULL_STOP = r"(?:(?<=[0-9])|(?<=\w{4}))\.(?= )"
_STOP_AFTER_THE_RC = re.compile(r"^([^,;0-9]+[0-9]+)\.(?= )")
_NEXT_POWER = re.compile(r"\s*(?:[-−–—]\s*[^\W\d]|(?P<name>[^:]+):\s*(?P<word>[^\W\d]+))")


def _check(text: str) -> Challenge:
    words = _DIGIT_AFTER_A_WORD.sub(" ", _FILLER.sub(" ", plain(text))).split()
    if not words:
        raise Refusal("The check is empty. Write it like Vision 10, Vision Hard or Fear.")
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words), 0, -1)]
    for trait, difficulty in [*cuts, *((after, before) for before, after in cuts)]:
        if CALL_NAMES.exact(trait):
            return parse_challenge(trait, difficulty or None)
    name = " ".join(word for word in words if word.isalpha())
    near = [SKILLS_OF_OTHER_GAMES[fold(name)]] if fold(name) in SKILLS_OF_OTHER_GAMES else CALL_NAMES.nearest(name)
    advice = f"Did you mean {near[0]}?" if near else "Write it like Vision 10, Vision Hard or Fear."
    raise Refusal(f"{quoted(text)} names no Skill or Ability. {advice}")


def parse_challenge_text(text: str) -> Challenge:
    """Parses a check, with any stakes that follow a semicolon or a comma."""
    text = limits.one_line("A check", text, _MAX_IN_A_POWER)
    text = _STOP_AFTER_THE_RC.sub(r"\1;", text)
    check, semicolon, stakes = text.partition(";")
    if not semicolon and "," in text:
        # The first comma may be part of the check, as in "Vision, Hard".
        parts = text.split(",")
        check, stakes = parts[0], ",".join(parts[1:])
        with suppress(Refusal):
            _check(",".join(parts[:2]))
            check, stakes = ",".join(parts[:2]), ",".join(parts[2:])
    return _check(check).replace(stakes=parse_stakes(stakes) if stakes.strip() else None)


def parse_prepared_check(check: str, stakes: str = "") -> Challenge | None:
    """Parses a note's Check, whose stakes may be in the same text or separate. Empty text or `none` gives None."""
    if not check.strip() or fold(check) == "none":
        if stakes.strip():
            raise Refusal("Stakes need a Check, such as Vision 10. To take the Check off, empty both.")
        return None
    challenge = parse_challenge_text(check)
    if challenge.stakes and stakes.strip():
        raise Refusal("The Check has stakes already. Give them once.")
    return amended(challenge, None, stakes.strip())


def check_text(challenge: Challenge) -> str:
    """The check as text, without its stakes."""
    return challenge.trait if challenge.rc is None else f"{challenge.trait} {challenge.rc}"


def challenge_text(challenge: Challenge) -> str:
    stakes = stakes_text(challenge.stakes) if challenge.stakes else ""
    return f"{check_text(challenge)}; {stakes}" if stakes else check_text(challenge)


def parse_power(text: str) -> Power:
    """Parses `Name: check`. The name may contain a colon, so it ends at the first colon that a valid check follows."""
    text = limits.one_line("A power", text, _MAX_IN_A_POWER)
    refusals = []
    for mark in _AFTER_A_NAME.finditer(text, 0, limits.NAME + 3):
        try:
            return Power(name=clean_name(text[: mark.start()]), challenge=parse_challenge_text(text[mark.end() :]))
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise Refusal(f"I can't read {quoted(text)} as a power. Write it like Dirge: Will Power 12; 2d10 Fear.")


def power_text(power: Power) -> str:
    return f"{power.name}: {challenge_text(power.challenge)}"


def _begins_a_power(piece: str) -> bool:
    match = _NEXT_POWER.match(piece)
    return bool(match and (not match["word"] or CALL_NAMES.beginning_with(match["word"])))


def split_powers(text: str) -> list[str]:
    """Splits a list of powers. A power contains commas, so the next starts only at a line, `Name: check` or `-Name`."""
    powers: list[str] = []
    for line in filter(str.strip, text.splitlines()):
        first, *pieces = re.split(f"([,;|]|{_FULL_STOP})", line)
        powers.append(first.strip())
        for separator, piece in zip(pieces[::2], pieces[1::2], strict=True):
            whole = ":" in powers[-1] or powers[-1].startswith(tuple("-−–—"))
            if whole and _begins_a_power(piece):
                powers.append(piece.strip())
            else:
                powers[-1] += separator + piece
    return powers


def named_power(sight: Sight, text: str) -> tuple[Entity, Power] | None:
    """The Entity and power that /call's skill option names. None if it names a Skill, or no power."""
    powers = power_names(sight)
    if found := powers.exact(text):
        return found
    return powers.find(text) if powers.beginning_with(text) and not CALL_NAMES.beginning_with(text) else None


def amended(challenge: Challenge, difficulty: str | None, stakes: str | None) -> Challenge:
    """The challenge with its difficulty and stakes replaced by any that are given."""
    rc = parse_challenge(challenge.trait, difficulty).rc or challenge.rc
    return challenge.replace(rc=rc, stakes=parse_stakes(stakes) if stakes else challenge.stakes)
