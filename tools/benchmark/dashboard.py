"""How long the dashboard keeps a user waiting, measured in a browser."""

import time
from collections.abc import Iterator

from .. import browser
from ..common import Figure

BASIS = "synthetic speech"
MONTHS = (22, 23, 22, 36, 9, 32, 17)  # steps on and back, and jumps


def figures() -> Iterator[Figure]:
    start, waits = time.perf_counter(), []
    with browser.served() as address, browser.opened(address) as (page, _):
        page.get_by_text("At 21 months, child").wait_for()
        opening = time.perf_counter() - start
        for month in MONTHS:
            start = time.perf_counter()
            browser.go_to(page, month)
            waits.append(time.perf_counter() - start)
    yield Figure("seconds from the command to the first trial", opening, basis=BASIS)
    yield Figure("seconds of the slowest change of age", max(waits), at_most=1, basis=BASIS)
