"""The pages, by path, in the order of the menu. They only wire results to panels."""

from dataclasses import dataclass, field

from ricciscope_dashboard.fragments import Draw
from ricciscope_dashboard.pages import evolution, knockout, network, samples, studies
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
    "network": Page(
        "Network", "network", network.page, {"focus": VALUE, "gene": VALUE, "edge": None}
    ),
    "evolution": Page("Evolution", "evolution", evolution.page, {"gene": VALUE}),
    "knockout": Page("Knockout", "knockout", knockout.page, {"out": toggle(VALUE)}),
}
