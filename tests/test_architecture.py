import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_each_idea_is_given_its_whole_path():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    ideas = page.partition("## Where each idea lives")[2].partition("\n## ")[0]
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", ideas)
    assert {"agents/roles/feedback.py", "agents/trial/gaze.py"} <= set(paths)
    assert [path for path in paths if not (ROOT / path).exists()] == []
