"""Plain dice in words: every face, and the total."""

from engine.dice import DieValue, Term, Thrown, notation


def _die(die: DieValue) -> str:
    shown = str(die.value) if len(die.faces) == 1 else f"{' & '.join(map(str, die.faces))} → {die.value}"
    return shown if die.kept else f"~~{shown}~~"


def _term(term: Term, faces: tuple[int, ...]) -> str:
    parts = ["−" if term.sign < 0 else "+", term.unmultiplied]
    if faces:
        parts.append(f"({', '.join(map(_die, term.read(faces)))})")
    if term.times != 1:
        parts.append(f"× {term.times}")
    return " ".join(parts)


def thrown_line(thrown: Thrown) -> str:
    working = " ".join(map(_term, thrown.terms, thrown.faces))
    return f"{working.removeprefix('+ ')} = **{thrown.total}**"


def thrown_brief(thrown: Thrown, author: str) -> str:
    return f"{author} rolls {notation(thrown.terms)}: **{thrown.total}**"
