"""Ages as transcripts give them, in whole months rounded down."""

import re
from datetime import date

from ..corpus import UNKNOWN_AGE

MAX_MONTHS = 120 * 12
OLDEST_CHILD = 18 * 12
DAYS_IN_MONTH = 365.25 / 12
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "none", "null", "unknown", "?", "-", "_", "."})

_CHAT = re.compile(r"(\d{1,3}) ?[;:] ?(\d{0,2})(?:[.;,](\d{0,2}))?(?: ?- ?\d+;[\d.]*)?")
_ISO = re.compile(r"p(?=\d)(?:(\d{1,3})y)?(?:(\d{1,3})m)?(?:\d+d)?(?:t.*)?")
_SPELLED = re.compile(
    r"(?=\d)(?:(\d{1,3}) ?y(?:ears?|rs?)?[ ,]*)?(?:(\d{1,3})(?:[.,]\d+)? ?m(?:onths?|os?|ths?)?)?"
)
_NUMBER = re.compile(r"\+?(\d{1,6}(?:[.,]\d*)?(?:[eE][+-]?\d{1,2})?)")
_FILE_NAME = re.compile(
    r"(0[0-7])(0[0-9]|1[01]|(?<=00)1[2-9])(?:[0-2][0-9]|3[01])(?:[a-z]{1,2}|[_-]\w+)?\.\w+"
)
_MONTH_NAMES = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]


def months(text: str, months_in_unit: float = 1.0) -> int:
    """From 2;05.30, P2Y5M30D, "2 years 5 months" or a number of units. Else a ValueError."""
    age = text.strip().lower()
    if age in MISSING:
        return UNKNOWN_AGE
    if (chat := _CHAT.fullmatch(age)) and (int(chat[2] or 0) > 11 or int(chat[3] or 0) > 31):
        raise ValueError(f"'{text}' is no age in years;months.days")
    if parts := chat or _ISO.fullmatch(age) or _SPELLED.fullmatch(age):
        whole = 12 * int(parts[1] or 0) + int(parts[2] or 0)
    elif (units := number(age)) is not None:
        whole = int(units * months_in_unit + 1e-6)
    else:
        raise ValueError(f"'{text[:40]}' is not an age. Give months, or years;months.days")
    if whole > MAX_MONTHS:
        raise ValueError(f"the age '{text}' would be {whole} months")
    return whole


def childs_months(text: str, months_in_unit: float = 1.0) -> int:
    if (whole := months(text, months_in_unit)) >= OLDEST_CHILD:
        raise ValueError(f"the age '{text}' would make the child {whole // 12} years old")
    return whole


def in_file_name(name: str) -> int:
    """TalkBank names a transcript by the age: 020530.cha is 2;05.30. A date would start higher."""
    found = _FILE_NAME.fullmatch(name)
    return 12 * int(found[1]) + int(found[2]) if found else UNKNOWN_AGE


def number(text: str) -> float | None:
    match = _NUMBER.fullmatch(text)
    return float(match[1].replace(",", ".")) if match else None


def months_between(birth: str, recorded: str) -> int:
    """From two dates, each as 14-MAR-2001 or 2001-03-14."""
    try:
        born, day = _date(birth), _date(recorded)
    except (ValueError, OverflowError):
        return UNKNOWN_AGE
    age = 12 * (day.year - born.year) + day.month - born.month - (day.day < born.day)
    return age if 0 <= age <= MAX_MONTHS else UNKNOWN_AGE


def _date(text: str) -> date:
    first, month, last = text.strip().split("-")
    if month.isdigit():
        return date(int(first), int(month), int(last))
    return date(int(last), _MONTH_NAMES.index(month.upper()) + 1, int(first))
