"""Writes docs/parameters.md from the parameters' declarations."""

from pathlib import Path

from childsim.analysis.display.catalogue import parameters

PAGE = Path(__file__).parent.parent / "docs" / "parameters.md"
INTRODUCTION = """# Parameters

Set one with `--set KEY=VALUE`, with `settings={...}`, or in a
[config file](outputs.md#config-files). Its origin is a **paper**, an **assumed** value, or a
[**fitted**](fitting.md#the-shipped-defaults) one. `make docs` generates this page from the code.
"""


def page() -> str:
    table = parameters()
    groups = (
        table["key"]
        .str.extract(r"(\w+)\.")[0]
        .fillna("general")
        .mask(table.pop("main"), "The main ones")
    )
    lines = [INTRODUCTION]
    for group, rows in table.groupby(groups, sort=False):
        lines += [f"## {group}", "", "| Key | Default | Unit | Range | Origin | Meaning |"]
        lines.append("|---" * 6 + "|")
        lines += [f"| `{key}` | {' | '.join(rest)} |" for key, *rest in rows.to_numpy()]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
