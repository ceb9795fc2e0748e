"""The first page and the menu."""

import json
import threading
import time
from dataclasses import replace

import pytest
from dash import dcc

from harmful_names import store_awkward_study
from ricciscope.datasets import cohorts
from ricciscope.jobs import caching, memo, scheduler
from ricciscope.narrative import story as stories
from ricciscope.narrative.story import STEPS, STILL_TESTING, story_of
from ricciscope.storage import library
from ricciscope.storage.editing import store_study
from ricciscope.storage.importing import draft_study
from ricciscope.study.inputs import Settings
from ricciscope_dashboard import shell
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.pages.menu import ITEMS, lacking
from ricciscope_dashboard.pages.overview import catalogue
from ricciscope_dashboard.routing.fragments import FRAGMENTS
from ricciscope_dashboard.routing.view import View
from ricciscope_dashboard.routing.waiting import answering
from viewing import drawn, parts, words

pytestmark = pytest.mark.slow

CARDS = ("subtypes", "filter", "screen", "comparison", "outcome")


@pytest.fixture
def study(tmp_path, monkeypatch):
    """A small one that has everything, and of which nothing is cached."""
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path))
    memo.clear()
    yield store_awkward_study()
    scheduler.forget()


def requested(address, draw):
    """What one request is answered with."""
    with answering(address) as view:
        return draw(view)


def waits(node):
    return any(hasattr(part, "data-waiting") for part in parts(node))


def test_each_card_tells_its_step_with_every_caution_and_leads_to_its_page(study):
    with caching(study.id):
        findings = {step: story_of(study).tell(step) for step in CARDS}
    for step, page in zip(
        CARDS, ("samples", "network", "screens", "compare", "outcome"), strict=True
    ):
        card, failures = drawn(f"?study={study.id}", FRAGMENTS[f"overview-{step}"])
        sentence, cautions, _ = findings[step]
        assert failures == []
        assert all(said in words(card) for said in (STEPS[step].title, sentence, *cautions))
        assert STILL_TESTING not in words(card)
        assert sum(isinstance(part, dcc.Graph) for part in parts(card)) == 1
        (link,) = (part for part in parts(card) if hasattr(part, "href"))
        there = json.loads(getattr(link, "data-changes"))
        assert (there["/"], "tour" in there) == (page, False)


def test_the_first_paint_opens_no_study(monkeypatch):
    entry = replace(library.BUILT_IN["simulated"], open=lambda: pytest.fail("It was opened"))
    monkeypatch.setitem(library.BUILT_IN, "simulated", entry)
    memo.clear()
    page = requested("?study=simulated", shell.page)
    assert entry.title in words(page)
    assert "Get this study" in words(page)
    assert not waits(page)


def test_findings_take_turns_and_none_shows_without_a_word_on_chance(study):
    address, most, early = f"?study={study.id}", 0, set()
    with caching(study.id):
        story_of(study).steps  # noqa: B018 - the top bar asks for these on every page
    while True:
        cards = {step: requested(address, FRAGMENTS[f"overview-{step}"]) for step in CARDS}
        most = max(most, len(scheduler.tasks()))
        if "pass the curvature filter" in (said := words(cards["filter"])):
            assert ("strengths shuffled" in said) != (STILL_TESTING in said)
            early.add(STILL_TESTING in said)
        if not waits(list(cards.values())):
            break
        time.sleep(0.05)
    assert most == 1
    assert False in early
    assert "pass the curvature filter" in words(requested(address, shell.page))  # now at once


def test_a_long_step_waits_to_be_asked_for_unless_it_is_cached(study, monkeypatch):
    monkeypatch.setattr(stories, "_QUICK_SAMPLES", 5)
    address, card = f"?study={study.id}", FRAGMENTS["overview-comparison"]
    assert "Work it out" in words(drawn(address, card)[0])
    assert "Work it out" in words(drawn(address, card)[0])  # looking computed nothing
    assert "Mean curvature is" in words(drawn(f"{address}&work=comparison", card)[0])
    memo.clear()
    assert "Mean curvature is" in words(drawn(address, card)[0])


def test_a_cohort_is_offered_only_once_it_has_arrived(study, monkeypatch):
    arrived = threading.Event()
    late = replace(cohorts.COHORTS["freije"], files=(), draft=lambda: arrived.wait(60) and study)
    monkeypatch.setitem(cohorts.COHORTS, late.id, late)
    monkeypatch.setitem(library.BUILT_IN, late.id, library._published_entry(late))

    def offers(more):
        shelves = requested(f"?study={study.id}{more}", catalogue.shelves)
        return any("study=freije" in getattr(part, "href", "") for part in parts(shelves))

    assert not any(map(offers, ("&get=freije", "&get=freije", "")))
    arrived.set()
    while scheduler.tasks():
        time.sleep(0.05)
    assert all(map(offers, ("&get=freije", "")))


def test_the_menu_marks_just_the_pages_that_refuse(study, ewing):
    bare = draft_study(study.expression, network=study.curvature_graph, title="No sheet")
    expected = {
        study.id: set(),
        store_study(bare).id: {"place", "compare", "outcome"},
        ewing.id: {"place", "compare", "outcome"},
    }
    for name, paths in expected.items():
        assert set(drawn(f"?study={name}", lacking)[0]) == paths
        assert words(drawn(f"?study={name}", shell.links)[0]).count("Needs ") == len(paths)
        for path in paths if name == ewing.id else ITEMS.keys() - {"", "learn"}:
            refuses = "Try it on" in words(drawn(f"{path}?study={name}")[0])
            assert refuses == (path in paths), (name, path)


def test_what_is_lacking_is_named_with_the_pages_that_it_unlocks(ewing):
    said = words(drawn("?study=ewing", FRAGMENTS["overview-unlocking"])[0])
    assert "Expression values For New patient and Compare." in said
    assert "For Outcome. Try it on Gliomas" in said
    assert drawn("?study=simulated", FRAGMENTS["overview-unlocking"])[0] is None


def test_an_unknown_study_is_said_once_above_the_list():
    said = words(drawn("?study=nosuch")[0])
    assert said.count("There is no study nosuch") == 1
    assert "Get this study" in said
    assert "Needs" not in words(shell.links(View.of("?study=nosuch")))
    assert set(ITEMS) <= set(PAGES)


def test_groups_of_one_sample_each_are_not_said_to_separate(study):
    two = study.sheet.index[[0, -1]]
    draft = draft_study(
        study.expression[two],
        sheet=study.labels[two].to_frame(),
        network=study.curvature_graph,
        settings=Settings("label", genes="all"),
    )
    assert draft.labels.nunique() == 2
    page, failures = drawn(f"?study={store_study(draft).id}")
    assert failures == []
    assert "separate" not in words(page)
    assert "unlock the rest" in words(page)
