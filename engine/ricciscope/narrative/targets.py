"""What the funnel and an enrichment found, in a sentence, and what must be said beside it."""

from collections.abc import Sequence

import pandas as pd

from ricciscope.columns.perturb import BACKGROUND
from ricciscope.errors import name_some
from ricciscope.io.receipts import counted
from ricciscope.narrative.background import of_funnels_start, of_shortlisted
from ricciscope.narrative.counts import out_of, percent
from ricciscope.narrative.focus import of_origin
from ricciscope.stats.permutation import LEVEL
from ricciscope.study.focus import Origin
from ricciscope.study.targets import Enrichment
from ricciscope.targets.evidence import BEYOND_WIRING
from ricciscope.targets.reported import LISTS, are_the_papers
from ricciscope.targets.table import TargetTable

FAIR = "Only the screened genes could have been candidates, so they are the fair comparison."
OVERSTATED = (
    "The whole genome, which Elkin et al. tested against, also counts whatever all of this "
    "network's genes have in common, so it overstates enrichment."
)
NEIGHBOURS = (
    "p and q treat the genes as drawn at random. Genes that lie close in a network, as candidates "
    "and modules do, share gene sets whichever pair is watched. An enriched set says what this "
    "part of the network does, not that it matters."
)


def of_funnel(found: TargetTable, steps: Sequence[str]) -> str:
    """How many candidates go beyond wiring, how the filters narrow them, and which are left."""
    if found.table.empty:
        return "No knockout changes a watched pair, so there are no candidates."
    left, (total, *counts) = found.passing(steps).index, found.funnel(steps)["remaining"]
    papers = "the paper's " * are_the_papers(found.table.index)
    start = f"The model predicts {papers}{counted(total, 'candidate')}"
    start += of_funnels_start(found.background)
    if not steps:
        return f"{start} No filter is on. By size of effect: {name_some(left, most=4)}."
    filters = "The filter leaves" if len(steps) == 1 else "The filters leave"
    if list(steps) == list(LISTS):
        filters = "The paper's filters leave"
    narrowed = ", then ".join(f"{count:,}" if count else "none" for count in counts)
    sentence = f"{start} {filters} {narrowed}{': ' * bool(len(left))}{name_some(left, most=3)}."
    if list(steps) != found.usual_steps:
        sentence += f" You chose {', then '.join(found.labels(steps))}."
    elif len(left) == 1:
        sentence += of_shortlisted(found.background, list(left))
    where = _disease(found, steps)
    return sentence + f" Dependency is tested{where}." * bool(where)


def of_rates(funnel: pd.DataFrame) -> str:
    """How often the other screened genes pass each step of `results.targets.funnel`."""
    steps = funnel.iloc[1:].drop(BACKGROUND[BEYOND_WIRING].label, errors="ignore")
    covered = steps.dropna(subset=["among_candidates", "among_others"])
    said = [
        f"{label}: {percent(row.among_candidates)} of the candidates with data, against "
        f"{percent(row.among_others)} of {counted(int(row.others), 'other screened gene')}."
        for label, row in covered.iterrows()
    ]
    if bare := list(steps.index[steps["others"] == 0]):
        said.append(
            f"{name_some(bare)}: the source covers no other screened gene, "
            "so there is no rate to compare with."
        )
    return " ".join(said)


def name_of_shortlist(found: TargetTable, steps: Sequence[str]) -> str:
    filters = name_some((f"“{label}”" for label in found.labels(steps)), most=12)
    passing = f" that pass {filters}{_disease(found, steps)}"
    return "the candidates" + passing * bool(steps)


def of_rows(found: TargetTable, steps: Sequence[str]) -> str:
    """What a table of targets holds."""
    left, total = list(found.passing(steps).index), len(found.table)
    wiring = of_shortlisted(found.background, left)
    return f"{len(left):,} of {total:,}: {name_of_shortlist(found, steps)}.{wiring}"


def _disease(found: TargetTable, steps: Sequence[str]) -> str:
    return f" in {found.disease}" if found.disease and "dependent" in steps else ""


def about_filters(found: TargetTable, steps: Sequence[str]) -> list[str]:
    """The cautions on a shortlist: whose lists made it, and what it lost without a reason."""
    said = []
    if reported := found.labels([step for step in steps if step in LISTS]):
        said.append(
            f"{name_some(reported)}: as the paper reports for its own 34 candidates, "
            "and not looked up again."
        )
    if lost := found.funnel(steps)["no_data"].sum():
        said.append(f"The filters lose {counted(lost, 'candidate')} only for want of data.")
    return said


def of_enrichment(found: Enrichment, tested: str) -> str:
    """How many sets are enriched in the genes called `tested`, always with the background."""
    table = found.table
    background = "the whole genome" if found.background == "genome" else "the screened genes"
    start = (
        f"For {tested} ({counted(len(found.genes), 'gene')}) "
        f"against {background} ({found.background_size:,})"
    )
    enriched = table.index[table["q"] < LEVEL]
    if table.empty:
        return f"{start}, no gene set of {found.collection} is large enough to test."
    of = f"of {found.collection}"
    some = out_of(len(enriched), len(table), "gene set", f"{of} is", f"{of} are")
    first = f" First: {enriched[0]}." if len(enriched) else ""
    if len(enriched) and found.are_candidates:
        first += " Candidates are neighbours, and neighbours share sets anyway."
    return f"{start}, {some} enriched (q < {LEVEL}).{first}"


def about_enrichment(found: Enrichment, origin: Origin) -> list[str]:
    """The gene sets had no part in choosing the pairs, so they keep their p. The pairs get none."""
    left_out = f"Not in the background, and so not tested: {name_some(found.left_out, most=12)}."
    chosen = f"{of_origin(origin)} p and q are the gene sets', and are no test of those pairs."
    return [
        *[OVERSTATED] * (found.background == "genome"),
        *[NEIGHBOURS] * bool((found.table["q"] < LEVEL).any()),
        *[chosen] * (found.are_candidates and origin.from_data),
        *[left_out] * bool(found.left_out),
    ]
