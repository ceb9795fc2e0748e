"""Which samples are alike, how far their clusters can be trusted, and what separates them."""

import dash_mantine_components as dmc

from ricciscope.study import subtypes
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.sections import Section, Sections
from ricciscope_dashboard.pages.samples import cohort, firmness, markers, methods
from ricciscope_dashboard.pages.samples.scope import chosen_k, chosen_method
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import VALUE, Page, View

SECTIONS = Sections(
    "Samples",
    {
        "cohort": Section("Heatmap and map", cohort.answer, cohort.body),
        "firmness": Section("How many", firmness.answer, firmness.body),
        "methods": Section("Methods", methods.answer, methods.body),
        "genes": Section("Genes", markers.answer, markers.body),
    },
)


def _draw(view: View) -> Node:
    subtypes.size(view.study)  # a study without samples gets one message, not one in each panel
    tools = [method_choice(view), k_choice(view), suggested(view)]
    return [*SECTIONS.top(view, *tools), SECTIONS.body(view)]


@fragment
def method_choice(view: View) -> Node:
    allowed = subtypes.methods(view.study)
    return len(allowed) > 1 and controls.select(
        view,
        "method",
        "Method",
        allowed,
        chosen_method(view.shown),
        changes={"method": VALUE, "k": None},
        inline=True,
        size="xs",
        w="8.5rem",
    )


@fragment
def k_choice(view: View) -> Node:
    k, waiting = meanwhile(view.shown, chosen_k, bar=False)
    return waiting or controls.control(
        dmc.NumberInput,
        "k",
        "Clusters",
        k,
        min=1,
        max=subtypes.size(view.study),
        allowDecimal=False,
        clampBehavior="strict",
        inline=True,
        size="xs",
        w="4.5rem",
    )


@fragment
def suggested(view: View) -> Node:
    found, waiting = meanwhile(view, firmness.suggestion, bar=False)
    if found is None:
        return waiting
    return action(f"{found.suggested_k} suggested", {"section": "firmness"}, look="link suggested")


page = Page("samples", "Samples", "samples", _draw, [SECTIONS.parameter])
