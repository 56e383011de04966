from pathlib import Path

import pytest

from childsim.corpora.corpus import WordClass
from childsim.corpora.loading import read


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def chat():
    def chat(*lines, child="Tovi", age="1;07.12", language="eng"):
        turns = "\n".join(line if line[0] in "*%@" else f"*MOT:\t{line}" for line in lines)
        return (
            f"@UTF8\n@Begin\n@Languages:\t{language}\n"
            f"@Participants:\tCHI {child} Target_Child, MOT Mother, FAT Father\n"
            f"@ID:\t{language}|Quillby|CHI|{age}||||Target_Child|||\n{turns}\n@End\n"
        )

    return chat


@pytest.fixture(scope="session")
def texts():
    return lambda speech: [speech.corpus.text(u) for u in range(len(speech.corpus))]


@pytest.fixture
def tags(write):
    """Each word of a file as "lemma/class"."""

    def tags(name, content):
        corpus = read([write(name, content)]).corpus
        return " ".join(
            f"{corpus.vocabulary[lemma]}/{WordClass(word_class).name.lower()}"
            for lemma, word_class in zip(corpus.lemmas, corpus.classes, strict=True)
        )

    return tags
