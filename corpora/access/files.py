"""The one reader of users' text, TOML and table files, however they were saved."""

import csv
import io
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from platformdirs import user_cache_path

from ...errors import ChildsimError
from ...parameter import toml_float

if TYPE_CHECKING:
    from lxml.etree import _Element as Element
    from pandas import DataFrame

MAX_FILE_BYTES = 1_000_000_000
MAX_COLUMNS = 1_000
SEPARATORS = ",\t;|"
HEADER_SEARCH_LINES = 50
ENCODINGS = (  # Unicode, and the code pages in which Windows and Excel save text
    *("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp932", "cp949", "cp874"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
)


def cache_folder() -> Path:
    return Path(os.environ.get("CHILDSIM_CACHE") or user_cache_path("childsim")).expanduser()


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise ChildsimError(f"{name} is over the limit of {MAX_FILE_BYTES // 10**9} GB a file.")


def read_bytes(path: str | Path) -> bytes:
    try:
        check_size(Path(path).stat().st_size, str(path))
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)  # a pipe or a device reports no size
    except OSError as error:
        raise ChildsimError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data), str(path))
    return data


def decode(data: bytes, name: str) -> str:
    """Text with Unix line ends, from any of `ENCODINGS`."""
    import chardet

    letters = data.translate(None, b"\x01\x02\x15")  # CHAT's marks would make it look binary
    found = chardet.detect(letters, include_encodings=ENCODINGS, max_bytes=MAX_FILE_BYTES)
    try:
        text = data.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise ChildsimError(f"{name} is not a text file. Save it as UTF-8 text or CSV.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path), str(path))


def read_toml(path: str | Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path), parse_float=toml_float)
    except ValueError as error:
        raise ChildsimError(f"{path} is not valid TOML: {error}.") from None
    except RecursionError:
        raise ChildsimError(f"{path} is nested too deeply.") from None


def parse_xml(text: str, file: str) -> "Element":
    from lxml import etree

    # Without `huge_tree`, libxml2 refuses more than 256 levels.
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(str(error.msg).split())
        raise ChildsimError(f"{file}, line {error.lineno}: not valid XML ({cause}).") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise ChildsimError(f"{file} has a DOCTYPE, which may define entities. Remove it.")
    return root


def read_packaged(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "data" / f"{name}.toml").read_text("utf-8"))


def read_table(path: str | Path, *, required: Sequence[str]) -> "DataFrame":
    """Every cell as stripped text, under lower_case column names, indexed by line number."""
    wanted = {column_name(column) for column in required}
    return parse_table(read_text(path), str(path), wanted.issubset, ", ".join(required))


def column_name(heading: str) -> str:
    return re.sub(r"\W+", "_", heading.casefold()).strip("_")


def parse_table(
    text: str, name: str, is_header: Callable[[list[str]], bool], needs: str
) -> "DataFrame":
    """The table under the first line whose column names satisfy `is_header`."""
    from pandas import DataFrame, Index

    found = find_header(text, is_header)
    if found is None:
        raise ChildsimError(f"{name} has no header row with the columns {needs}.")
    header_line, separator, header = found
    named = [column for column in header if column]
    if len(header) > MAX_COLUMNS:
        raise ChildsimError(f"{name} is over the limit of {MAX_COLUMNS:,} columns.")
    if repeated := [column for column in named if named.count(column) > 1]:
        raise ChildsimError(f"{name}, line {header_line}: column '{repeated[0]}' stands twice.")
    rows = {}
    for line, cells in table_rows(text, name, separator, header_line):
        if any(cells[len(header) :]):
            raise ChildsimError(
                f"{name}, line {line}: more cells than the header has. "
                f"Put quotes around text that holds {separator!r}."
            )
        if any(cells) and not _repeats(header, cells):
            rows[line] = cells[: len(header)] + [""] * (len(header) - len(cells))
    index = Index(list(rows), name="line", dtype="int64")
    return DataFrame(list(rows.values()), index=index, columns=header, dtype=str)[named]


def find_header(
    text: str, is_header: Callable[[list[str]], object]
) -> tuple[int, str, list[str]] | None:
    """The header's line number, the separator, and the column names."""
    lines = text[:100_000].split("\n")[:HEADER_SEARCH_LINES]
    for number, line in enumerate(lines, 1):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            header = [column_name(cell) for cell in cells]
            while header and not header[-1]:
                header.pop()
            if header and is_header(header):
                return number, separator, header
    return None


def _repeats(header: list[str], cells: list[str]) -> bool:
    return len(header) > 1 and all(
        column == column_name(cell) for column, cell in zip(header, cells + [""], strict=False)
    )


def table_rows(
    text: str, name: str, separator: str, skip: int, *, quoted: bool = True
) -> Iterator[tuple[int, list[str]]]:
    lines = islice(io.StringIO(text), skip, None)
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(
        lines, delimiter=separator, skipinitialspace=True, strict=True, quoting=quoting
    )
    line = skip + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = skip + reader.line_num + 1
    except csv.Error as error:
        cause = f"a quote is out of place, or a cell is too long ({error})"
        raise ChildsimError(f"{name}, line {line}: {cause}.") from None
