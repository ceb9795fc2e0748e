import re
from pathlib import Path

import pytest

import ricciscope as rs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_first_example_runs(page):
    code = re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]
    names = {}
    exec(code, names)
    assert names["network"].has_edge("EWSR1", "FLI1")


def test_every_public_name_is_listed():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in rs.__all__ if f"{name}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
