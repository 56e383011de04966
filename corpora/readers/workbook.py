"""Excel and OpenDocument workbooks, whose sheets are then read like any other table."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from io import BytesIO, StringIO
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ...errors import ChildsimError
from ..access.zips import ZIP_ERRORS, check_expansion

MAX_CELLS = 50_000_000
_CELL = re.compile(rb'<c [^>]*?r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')


def sheets(data: bytes, file: str) -> Iterator[tuple[str, str | None]]:
    """Each sheet's name and its cells as CSV, or None if the sheet is hidden."""
    _check_size(data, file)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                yield sheet.name, None
                continue
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False)
            text = StringIO()
            csv.writer(text, lineterminator="\n").writerows(map(_typed, row) for row in rows)
            yield sheet.name, text.getvalue()
    except (CalamineError, OSError, ValueError) as error:
        cause = " ".join(str(error).split())
        raise ChildsimError(f"Cannot read the workbook {file}: {cause}.") from None


def _typed(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(str(cell).split())


def _check_size(data: bytes, file: str) -> None:
    """A sheet is laid out in memory as far as its last cell, however empty it is."""
    with suppress(*ZIP_ERRORS), ZipFile(BytesIO(data)) as archive:
        check_expansion(file, len(data), [member.file_size for member in archive.infolist()])
        for name in archive.namelist():
            columns = rows = 0
            for cell in _CELL.finditer(archive.read(name)) if "worksheets/" in name else ():
                columns = max(columns, reduce(lambda n, letter: 26 * n + letter - 64, cell[1], 0))
                rows = max(rows, int(cell[2]))
            if rows * columns > MAX_CELLS:
                raise ChildsimError(f"{file} has a sheet over the limit of {MAX_CELLS:,} cells.")
