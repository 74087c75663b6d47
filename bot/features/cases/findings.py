"""The proofread's findings, as the preview of a case shows them."""

from collections.abc import Sequence
from itertools import groupby

from bot.messages.fitting import clip, markdown_file
from bot.messages.replies import File
from bot.wording.text import escape
from engine.parsing.cases.outline import Fault, Files, Problem, count_to_mend

_KINDS = {
    Fault.SPOILER: "May spoil the mystery",
    Fault.UNCLOSED: "Never closed",
    Fault.HEADING: "Headings",
    Fault.SETTING: "Settings",
    Fault.BEAT: "Beats",
    Fault.NOTHING_TO_SHOW: "Nothing to show",
    Fault.WITHHELD: "Kept secret",
    Fault.LINK: "Links",
    Fault.UNREACHED: "Nothing leads there",
    Fault.NAME: "Names",
    Fault.CUE: "Cues",
    Fault.PICTURE: "Pictures",
    Fault.BOX: "Secret boxes",
    Fault.OTHER: "Others",
    Fault.NOTICE: "Safe as it is",
}
_MAX_LISTED, _MAX_KINDS, _LENGTH = 6, 4, 220


def _located(finding: Problem, files: Files) -> str:
    place = files.describe(finding.line)
    return f"L{place[1:]}: {finding.message}" if finding.line else finding.message


def findings_part(findings: Sequence[Problem], files: Files) -> tuple[list[str], list[File]]:
    """The preview's lines about the findings, which must be worst first.

    A long list is summarised, and attached in full.
    """
    kinds = [
        (_KINDS[fault], [_located(finding, files) for finding in alike])
        for fault, alike in groupby(findings, key=lambda finding: finding.fault)
    ]
    texts = [text for _, alike in kinds for text in alike]
    count = count_to_mend(findings)
    lines = [f"__To check: {count:,}__"] if count else ["The proofread found nothing to mend."]
    if len(texts) <= _MAX_LISTED:
        lines += [f"- {escape(clip(text, _LENGTH))}" for text in texts]
        if all(len(text) <= _LENGTH for text in texts):
            return lines, []
    else:
        for kind, alike in kinds[:_MAX_KINDS]:
            lines.append(f"- **{kind}** ({len(alike):,}). {escape(clip(alike[0], _LENGTH))}")
        if rest := [f"**{kind}** ({len(alike):,})" for kind, alike in kinds[_MAX_KINDS:]]:
            lines.append(f"- {', '.join(rest)}")
    whole = (line for kind, alike in kinds for line in (f"## {kind}", "", *(f"- {text}" for text in alike), ""))
    return [*lines, "All of them are in problems.md."], [markdown_file("problems.md", whole)]
