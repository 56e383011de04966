"""What `explain` returns: an account in words for each age, and the tables behind it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import StringIO

import pandas as pd
from rich.console import Console, Group
from rich.text import Text

from ...sim.upbringing import Upbringing
from . import layout

TABLES = ("words", "cues", "roles", "looking", "hypotheses", "fillers")


@dataclass(frozen=True, repr=False)
class Explanation:
    """Each table has a `month` column. A word fills only `words`, `hypotheses` and `fillers`."""

    text: str
    child: int
    speech: str  # "real" or "synthetic"
    accounts: Mapping[int, str]  # for each month, in plain words
    words: pd.DataFrame
    cues: pd.DataFrame = field(default_factory=pd.DataFrame)
    roles: pd.DataFrame = field(default_factory=pd.DataFrame)
    looking: pd.DataFrame = field(default_factory=pd.DataFrame)
    hypotheses: pd.DataFrame = field(default_factory=pd.DataFrame)
    fillers: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: tuple[str, ...] = ()

    def __rich__(self) -> Group:
        return Group(
            Text(f"“{' '.join(self.text.split())}” ({self.speech} speech)"),
            *(Text(f"\n{account}", style="bold") for account in self.accounts.values()),
            layout.sentence(self.words, self.cues, self.roles, self.looking)
            if "place" in self.words
            else layout.word(self.words, self.hypotheses, self.fillers),
            Text(),
            *(Text(f"- {note}") for note in self.notes),
        )

    def render(self, console: Console | None = None) -> None:
        (console or Console()).print(self)

    def html(self, width: int = 100) -> str:
        """As the terminal shows it, with users' words escaped."""
        console = Console(file=StringIO(), record=True, width=width, force_jupyter=False)
        self.render(console)
        return console.export_html(inline_styles=True, code_format="<pre>{code}</pre>")

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        return "\n".join(self.accounts.values())


def explanation(text: str, raised: Upbringing, account: str, **tables: pd.DataFrame) -> Explanation:
    """`account` follows the child's name."""
    for table in tables.values():
        table.insert(0, "month", raised.month)
    accounts = {raised.month: f"At {raised.month} months, child {raised.number} {account}"}
    return Explanation(text, raised.number, raised.setup.speech, accounts, notes=(), **tables)


def side_by_side(ages: Sequence[Explanation]) -> Explanation:
    tables = {}
    for name in TABLES:
        if filled := [table for age in ages if len(table := getattr(age, name))]:
            tables[name] = pd.concat(filled, ignore_index=True)
    accounts = {month: said for age in ages for month, said in age.accounts.items()}
    return replace(ages[0], accounts=accounts, **tables)
