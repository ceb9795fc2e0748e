"""Which two groups the page compares, and how."""

from typing import Any

import dash_mantine_components as dmc
import pandas as pd

from ricciscope.columns import describe
from ricciscope.columns.column import Column
from ricciscope.stats.comparison import Comparison
from ricciscope.stats.recipe import Recipe
from ricciscope.storage.library import list_studies, open_study
from ricciscope.study import comparison
from ricciscope.study.comparison import Contrast
from ricciscope.study.model import Study
from ricciscope_dashboard.components import old_controls as controls
from ricciscope_dashboard.components.base import row
from ricciscope_dashboard.components.panel import explained
from ricciscope_dashboard.figures.style import group_colours
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node, action
from ricciscope_dashboard.routing.view import VALUE, View

_PAIRING = {"auto": "By the sheet", "paired": "Paired", "unpaired": "Unpaired"}
_RECIPE = {
    "strength": {"shifted": "(1 + r)/2", "absolute": "|r|"},
    "correlation": {"spearman": "Spearman", "pearson": "Pearson"},
    "metric": {"hop": "Hops", "weighted": "Weighted"},
}
_ABOUT_RECIPE = (
    "The defaults follow Sandhu et al. 2015. The strength (1 + r)/2, where r is two genes' "
    "correlation within a group, is inferred from the paper's prose. By the sheet, groups are "
    "paired if at least 4 patients, and half the smaller group, are in both."
)


def contrast_in(view: View, study: Study, case: str | None, control: str | None) -> Contrast:
    """Two groups of any study, with the page's settings."""
    paired = {"paired": True, "unpaired": False}.get(view.choice("pairing", _PAIRING))
    recipe: dict[str, Any] = {key: view.choice(key, names) for key, names in _RECIPE.items()}
    return comparison.contrast(study, case, control, paired=paired, recipe=Recipe(**recipe))


def contrast(view: View) -> Contrast:
    return contrast_in(view, view.study, *_groups(view))


def _groups(view: View) -> tuple[str, str]:
    """The top bar's group against another. Until one is chosen, normal tissue is the control."""
    view.study.expression_of()  # the first thing to say of a study that has none
    case, control = view.text("group"), view.text("against")
    return comparison.choose_groups(view.study, case, None if control == case else control)


def measured(view: View) -> Comparison:
    return comparison.compare(contrast(view), permutations=0)


def tested(view: View) -> Comparison:
    return comparison.compare(contrast(view))


def so_far(view: View, *, bar: bool = False) -> tuple[Comparison, Node]:
    """With its p-values if they are known; or else without, and what stands in for them."""
    first = measured(view)
    result, waiting = meanwhile(view, tested, bar=bar)
    return result or first, waiting


def chosen_gene(view: View) -> str | None:
    typed = view.text("gene")
    return typed and contrast(view).groups.topology.symbol(typed)


def stamped(view: View, table: pd.DataFrame) -> pd.DataFrame:
    """A table whose export says which group is the case, and which the control."""
    chosen, copy = contrast(view), table.copy(deep=False)
    copy.attrs = {"case": chosen.case, "control": chosen.control}
    copy.attrs |= chosen.groups.settings | table.attrs
    return copy


def group_columns(view: View) -> dict[str, Column]:
    """Column definitions with the groups' own names."""
    chosen = contrast(view)
    names = {"case": chosen.case, "control": chosen.control}
    names |= {f"r_{side}": f"r, {name}" for side, name in names.items()}
    return {column: describe(column)._replace(label=name) for column, name in names.items()}


def colours(study: Study) -> dict[str, str]:
    return group_colours(study.labels.dropna())


@fragment
def settings(view: View) -> Node:
    """These stay in sight when a comparison is refused, since they may be the way out."""
    study = view.study
    if study.expression is None or len(study.groups) < 2:
        return None
    case, control = _groups(view)
    small: dict[str, Any] = {"inline": True, "size": "xs", "w": "7.6rem"}
    against = controls.control(
        dmc.Select,
        "against",
        f"{case} against",
        control,
        changes={"group": case, "against": VALUE},
        data=controls.options(group for group in study.groups if group != case),
        allowDeselect=False,
        **small,
    )
    lists = {"pairing": _PAIRING, **_RECIPE}
    return row(
        against,
        action("Swap", {"group": control, "against": case}),
        *(
            controls.select(view, key, key.title(), names, next(iter(names)), **small)
            for key, names in lists.items()
        ),
        explained(_ABOUT_RECIPE),
    )


def other_studies(view: View) -> list[Study]:
    return [open_study(other) for other in view.texts("with") if other != view.study.id]


def credited(view: View, table: pd.DataFrame) -> pd.DataFrame:
    """A table whose export gives the other studies' origin too, and marks a simulated one."""
    for study in other_studies(view):
        table.attrs |= {f"{study.id} {name}": value for name, value in study.about().items()}
    return table


def add_studies(view: View) -> Node:
    """The choice of further studies to set beside this one."""
    others = {
        entry.id: entry.title
        for entry in list_studies()
        if entry.id != view.study.id and entry.is_here
    }
    return controls.control(
        dmc.MultiSelect,
        "with",
        "Other studies",
        view.shown.texts("with"),
        changes={"with": VALUE, "side": None},
        data=controls.options(others),
        placeholder="Add a study" if others else "Import another study to add it",
        inline=True,
        size="xs",
    )
