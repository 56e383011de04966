"""Sentences as people type them, a line each, for the feature grammar."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...agents.published.grammar import Grammar, Parse
from ...corpora.readers import plain_text_in
from ...corpora.text.dialogue import adult_sentences
from ...environment.world import World
from ...errors import ChildsimError

MAX_SENTENCES = 20_000
TYPED = "typed"  # stands for the file of a sentence that was given directly


class Line(NamedTuple):
    file: str
    line: int
    sentence: str


def typed_sentences(inputs: Sequence[str | Path]) -> list[Line] | None:
    """The sentences of plain text files, or given directly. None if any input is anything else."""
    lines: list[Line] = []
    for number, given in enumerate(inputs, 1):
        if _is_sentence(given):
            lines += [line._replace(line=number) for line in _lines(str(given), TYPED)]
        elif (text := plain_text_in(Path(given).expanduser())) is not None:
            lines += _lines(text, str(given))
        else:
            return None
    return lines


def parse_all(lines: Sequence[Line], world: World) -> list[Parse | None]:
    if len(lines) > MAX_SENTENCES:
        raise ChildsimError(
            f"{len(lines):,} sentences are over the parser's limit of {MAX_SENTENCES:,}."
        )
    grammar, parses = Grammar(world), []
    for file, line, sentence in lines:
        try:
            parses.append(grammar.parse(sentence))
        except ChildsimError as error:
            raise ChildsimError(f"{file}, line {line}: {error}") from None
    return parses


def _is_sentence(given: str | Path) -> bool:
    """Words with no folder or file ending among them, that name no file."""
    looks_like_path = re.search(r"\.\w+$|^\S*[/\\]", str(given))
    return (
        isinstance(given, str)
        and " " in given.strip()
        and not looks_like_path
        and not os.path.exists(given)  # noqa: PTH110 (Path.exists raises on a long sentence)
    )


def _lines(text: str, file: str) -> list[Line]:
    return [Line(file, *sentence) for sentence in adult_sentences(text, file)]
