"""The pages, by path, in the order of the menu. They only wire results to panels."""

from dataclasses import dataclass, field

from ricciscope_dashboard.fragments import Draw
from ricciscope_dashboard.pages import (
    certainty,
    compare,
    evolution,
    importing,
    knockout,
    learn,
    network,
    place,
    report,
    samples,
    screens,
    studies,
    study,
    targets,
)
from ricciscope_dashboard.view import VALUE, Changes, toggle


@dataclass(frozen=True)
class Page:
    """`search` is what the top bar's gene search changes here; by default it opens the network."""

    title: str
    icon: str
    draw: Draw
    search: Changes = field(default_factory=dict)
    uses_group: bool = True
    in_menu: bool = True


PAGES = {
    "": Page("Studies", "studies", studies.page, uses_group=False),
    "samples": Page("Samples", "samples", samples.page, uses_group=False),
    "place": Page("New patient", "place", place.page, uses_group=False),
    "network": Page(
        "Network", "network", network.page, {"focus": VALUE, "gene": VALUE, "edge": None}
    ),
    "evolution": Page("Evolution", "evolution", evolution.page, {"gene": VALUE}),
    "knockout": Page("Knockout", "knockout", knockout.page, {"out": toggle(VALUE)}),
    "screens": Page("Screens", "screens", screens.page, {"out": VALUE}),
    "targets": Page("Targets", "targets", targets.page),
    "import": Page("Import", "upload", importing.page, uses_group=False, in_menu=False),
    "study": Page("Study", "studies", study.page, uses_group=False, in_menu=False),
    "compare": Page("Compare", "compare", compare.page, {"gene": VALUE}),
    "certainty": Page("How sure", "certainty", certainty.page, {"gene": VALUE}),
    "learn": Page("Learn", "learn", learn.page, uses_group=False),
    "report": Page("Report", "download", report.page, in_menu=False),
}
