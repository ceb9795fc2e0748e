"""Whether this group's edges and candidates are found again in a second cohort."""

from ricciscope.errors import name_some
from ricciscope.narrative import replication as sentences
from ricciscope.results import replication as results
from ricciscope.results.table import ResultTable
from ricciscope.storage.library import list_studies, open_study
from ricciscope.study import replication
from ricciscope.study.replication import Cohorts
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.components.base import empty, remark, row
from ricciscope_dashboard.components.drawing import MOST_EDGES
from ricciscope_dashboard.components.panel import columns, for_figure, graph, panel
from ricciscope_dashboard.components.tables import cautions, grid
from ricciscope_dashboard.components.watch_list import whose_genes, whose_pairs
from ricciscope_dashboard.figures import replication as figures
from ricciscope_dashboard.figures.curves import to_the_edge
from ricciscope_dashboard.pages.certainty.edges import back_to_the_focus, leading_genes
from ricciscope_dashboard.routing.exports import exported, exported_network
from ricciscope_dashboard.routing.fragments import fragment, meanwhile
from ricciscope_dashboard.routing.markup import Node
from ricciscope_dashboard.routing.parameters import Choice
from ricciscope_dashboard.routing.shared import GENE, THRESHOLD, WATCH, WHY
from ricciscope_dashboard.routing.view import PAGE, VALUE, Changes, View

_ASK = "Does it hold in other patients? Choose a second cohort: another study, or another group."


def _studies(view: View) -> dict[str, str]:
    """Every study, since a public one is fetched when it is chosen; this one if it has groups."""
    listed = {one.id: one.title for one in list_studies() if not one.problem}
    own = listed.pop(view.study.id, None)
    return ({view.study.id: "This study"} if own and len(view.study.groups) > 1 else {}) | listed


def _groups(view: View) -> list[str]:
    if not (other := view[COHORT]):
        return []
    return replication.groups_to_check_in(view.study, view.group, open_study(other))


COHORT = Choice("cohort", _studies, "")
COHORT_GROUP = Choice("cohort_group", _groups)
PARAMETERS = (COHORT, COHORT_GROUP)


def _cohorts(view: View) -> Cohorts:
    other = open_study(view[COHORT])
    return replication.cohorts(view.study, view.group, other, view[COHORT_GROUP])


def _to_network(table: ResultTable) -> list[Changes]:
    return list(map(to_the_edge, table.rows.index))


def answer(view: View) -> Node:
    return sentences.of_agreement(replication.edges(_cohorts(view))) if view[COHORT] else _ASK


def body(view: View) -> Node:
    return [row(choose_study(view), choose_group(view)), findings(view)]


@fragment
def choose_study(view: View) -> Node:
    anew = {COHORT: VALUE, COHORT_GROUP: None}
    props = {"placeholder": "Choose a study", "w": "21rem", **controls.SMALL}
    return controls.select(view, COHORT, "Second cohort", changes=anew, **props)


@fragment
def choose_group(view: View) -> Node:
    if not _groups(view):
        return None
    return controls.select(view, COHORT_GROUP, "Its group", w="12rem", **controls.SMALL)


@exported_network
def edges_in_both(view: View) -> ResultTable:
    return results.edges(_cohorts(view), view[THRESHOLD])


@exported_network
def focus_in_both(view: View) -> ResultTable:
    return results.edges(_cohorts(view), view[THRESHOLD], leading_genes(view))


@exported
def agreement_of_cohorts(view: View) -> ResultTable:
    return results.agreement(_cohorts(view))


@fragment
def findings(view: View) -> Node:
    if not view[COHORT]:
        return panel(view, "A second cohort", empty(sentences.ANY_TWO_AGREE))
    chosen, table = _cohorts(view), edges_in_both(view)
    found, marked = replication.edges(chosen), for_figure(view, [chosen.study, chosen.other])
    shown = table.narrowed(slice(None, None, 1 + (len(table) - 1) // MOST_EDGES), {})
    drawn = figures.in_both(shown.rows, leading_genes(view), _to_network(shown), view[THRESHOLD])
    every_edge = panel(
        view,
        "Each edge in both cohorts",
        remark(sentences.of_design(chosen, found)),
        graph(marked, "in-both", drawn, height="21rem"),
        len(shown) < len(table) and remark(f"{len(shown):,} edges are drawn, evenly by rank."),
        remark(sentences.of_passing(found, view[THRESHOLD])),
        help="The filter keeps what lies right of and above the dotted lines. Both cohorts are "
        "taken at the same number of patients, since fewer patients give larger correlations, and "
        "at this group's critical scale.",
        table=edges_in_both,
        figure=True,
    )
    agreement = agreement_of_cohorts(view)
    beside_wiring = panel(
        view,
        "Beside wiring",
        graph(
            marked,
            "agreement",
            figures.against_shuffles(agreement.rows["agreement"]),
            height="10rem",
        ),
        cautions(agreement),
        help="Each shuffle deals the smaller cohort's strengths out anew over the same edges.",
        table=agreement_of_cohorts,
        figure=True,
    )
    return [columns(every_edge, beside_wiring), focus_edges(view), candidates(view)]


@fragment
def focus_edges(view: View) -> Node:
    table = focus_in_both(view)
    return panel(
        view,
        f"The edges of {name_some(leading_genes(view), most=3)}",
        remark(sentences.of_focus(table.rows, view[THRESHOLD])),
        not view[GENE] and whose_genes(view),
        len(table) > 0 and grid(table, _to_network(table), rows=8),
        cautions(table),
        table=focus_in_both,
        tools=[back_to_the_focus(view)],
    )


@exported
def candidates_in_both(view: View) -> ResultTable:
    return results.candidates(_cohorts(view), view[WATCH])


@fragment
def candidates(view: View) -> Node:
    title = "The screen's candidates"
    if not view[WATCH]:
        return panel(view, title, empty("No pair is watched, so there is no screen to repeat."))
    observed = results.candidates(_cohorts(view), view[WATCH], shuffles=0)
    whole, waiting = meanwhile(view, candidates_in_both)
    table = observed if whole is None else whole
    clicks = [{PAGE: "screens", WHY: gene} for gene in table.rows.index]
    return panel(
        view,
        title,
        remark(sentences.of_candidates(table.rows)),
        whose_pairs(view),
        waiting,
        len(table) > 0 and grid(table, clicks, rows=8),
        cautions(table),
        help="Each cohort is screened with all its patients. Wiring, p and q are the second "
        "cohort's, from shuffles of its own strengths.",
        table=candidates_in_both,
    )
