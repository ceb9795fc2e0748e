import re
from pathlib import Path

import pytest

import ricciscope as rs
from ricciscope_dashboard.routing import view
from viewing import drawn, posted

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_first_example_runs(page):
    code = re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]
    names = {}
    exec(code, names)
    assert names["network"].has_edge("EWSR1", "FLI1")


def test_the_developer_s_example_makes_a_page(monkeypatch):
    names, text = {"__name__": "genes"}, (ROOT / "docs/development.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), names)
    monkeypatch.setitem(view.PAGES, "genes", names["page"])
    page, failures = drawn(address := "genes?study=simulated&idleness=0.5")
    assert not failures
    assert "At an idleness of 0.5, " in repr(page)
    assert '"Gene","Mean κ"' in posted("/export/gene_means.csv", address).text


def test_every_public_name_is_listed():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in rs.__all__ if f"{name}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
