"""The words by which a reply announces an answer, checks it, revises it or takes it back."""

import re

CHECK = re.compile(r"check|verif|confirm|valid|agree|\b(?:column|box|block|region|given)", re.I)
REVISION = re.compile(
    r"\b(?:wait|again|instead|actually|fix|wrong|mistake|fail|try|oops|redo|sorry|typo|incorrect"
    r"|correct(?:ion|ed| (?:grid|answer|solution|one))|not (?:right|correct)|should be|updated)",
    re.I,
)
CONCLUSION = re.compile(r"\b(?:complete|final|solution|answer|result|gives?|gets?|have)", re.I)
WITHDRAWAL = re.compile(r"\b(?:no|not|none|cannot|impossible|un(?:solv|known)\w*|invalid)\b", re.I)
ALTERNATIVE = re.compile(r"(?im)^\W*(?:or|or else|alternatively|or perhaps|or maybe)\W*$")
CHECKING_AGAIN = re.compile(
    r"(?:check|verif|confirm)\w*[^.!]*again|\bno(?:thing|ne)? (?:\w+ )?(?:mistake|wrong|fail|typo)",
    re.I,
)


def revises(words: str) -> bool:
    return bool(REVISION.search(words)) and not CHECKING_AGAIN.search(words)
