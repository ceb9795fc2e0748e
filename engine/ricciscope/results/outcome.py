"""What became of patients, as tables."""

from collections.abc import Mapping, Sequence
from typing import Literal

import pandas as pd

from ricciscope.columns.column import Column, Columns
from ricciscope.columns.network import NETWORK
from ricciscope.columns.outcome import OUTCOME, Z
from ricciscope.narrative import outcome as sentences
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.endpoints import as_read
from ricciscope.narrative.outcome_cautions import (
    ONE_OF_MANY,
    about_covariates,
    about_ratios,
)
from ricciscope.narrative.words import capital
from ricciscope.outcome.screen import PERMUTATIONS
from ricciscope.results.table import ResultTable
from ricciscope.study import outcome, outcome_ratios, outcome_screen
from ricciscope.study.outcome import SEED, Features, Groups, Question, Split
from ricciscope.study.outcome_ratios import ADJUSTED, BEYOND, PLAIN, Ratios
from ricciscope.study.outcome_screen import Rivals

MODELS = {PLAIN: "Plain", ADJUSTED: "Adjusted", BEYOND: "Beyond expression"}
_PERMUTED_P = Column("p", "From permuting the outcomes; not corrected for there being many.", ".2g")


def groups(found: Groups, split: Split | None = None) -> ResultTable:
    """Each group's size, and its median time or its share of the second class."""
    return _of_groups(found, found.summary.drop(columns="z"), split)


def curves(found: Groups, split: Split | None = None) -> ResultTable:
    """Every step of the Kaplan-Meier curves; for two classes, the `groups`."""
    return groups(found, split) if found.curves is None else _of_groups(found, found.curves, split)


def ratios(found: Ratios) -> ResultTable:
    """The forest plot's rows. Those of a gene or an edge have no p, since it is one of many."""
    asked, rows = found.question, found.rows.reset_index()
    terms = [
        capital(name) + (f": {level} against {reference}" if level else ", per SD")
        for name, level, reference, _ in found.rows.index
    ]
    rows = rows.assign(term=terms, model=rows["model"].map(MODELS)).set_index(["term", "model"])
    tested = [] if found.split.is_one_of_many else ["p"]
    more = "more often" if asked.outcome.time is None else "sooner"
    event = f"“{asked.outcome.classes[1]}”" if asked.outcome.time is None else "the event"
    name = capital(sentences.ratio_name(asked.outcome))
    return outcome_table(
        asked,
        rows[["ratio", "low", "high", *tested, "patients"]],
        {"ratio": Column(name, f"Above 1, {event} comes {more}.", ".2f")},
        {"adjusted for": ", ".join(found.covariates) or "nothing"},
        about_ratios(found) + [ONE_OF_MANY] * found.split.is_one_of_many,
    )


def screen(
    asked: Question, which: Features = "edges", *, permutations: int = PERMUTATIONS
) -> ResultTable:
    """Edges or genes, from the one most tied to outcome. With no permutations, no p or q."""
    rows = outcome_screen.screen(asked, which, permutations=permutations)
    ways = sentences.ways(asked.outcome)
    rows = rows.assign(way=[ways[z > 0] if z else "neither" for z in rows["z"]])
    settings = {
        "tested": "expression" if which == "expression" else f"curvature of {which}",
        "adjusted for": ", ".join(asked.adjust) or "nothing",
        "permutations": permutations,
        "seed": SEED,
    }
    return outcome_table(
        asked,
        rows if which == "edges" else rows.rename_axis("gene"),
        {
            "z": Column("z", Z.format(sentences.direction(asked.outcome, 1)), "+.2f"),
            "p": _PERMUTED_P,
        },
        settings,
        about_covariates(asked, len(asked.design().patients)),
    )


def controls(asked: Question, split: Split) -> ResultTable:
    """How strongly a curvature is tied to outcome, beside expression and each shuffle."""
    found, name = outcome_screen.against_shuffles(asked, split), outcome.values(asked, split).name
    each = {"each shuffle by": f"its strongest {split.kind}"} if split.is_one_of_many else {}
    expression = outcome_ratios.strongest_control(asked, split)
    return rivals(asked, found, "size", expression, {"tested": name, **each})


def screen_controls(asked: Question, which: Literal["edges", "genes"]) -> ResultTable:
    """The same for the strongest of a screen, of expression and of each shuffle."""
    expression = outcome_screen.screen(asked, "expression", permutations=0)["z"].abs().max()
    found = outcome_screen.best_against_shuffles(asked, which)
    return rivals(asked, found, "size", expression, {"tested": f"the strongest of the {which}"})


def rivals(
    asked: Question,
    found: Rivals,
    measure: Literal["size", "concordance"],
    expression: float,
    settings: Mapping[str, object],
) -> ResultTable:
    """The real network's figure, that of `expression`, and each shuffle's."""
    shuffles = [f"Shuffle {number + 1}" for number in range(len(found.others))]
    names = pd.Index(["Curvature", "Expression", *shuffles], name="rival")
    rows = pd.DataFrame({measure: [found.observed, expression, *found.others]}, names)
    adjusted = {"adjusted for": ", ".join(asked.adjust)} if asked.adjust else {}
    return outcome_table(asked, rows, {}, {**settings, **adjusted, "seed": SEED}, ())


def _of_groups(found: Groups, rows: pd.DataFrame, split: Split | None) -> ResultTable:
    observed, picked = found.question.outcome, bool(split and split.is_one_of_many)
    columns = {end: OUTCOME[end]._replace(format=".0%") for end in ("low", "high")}
    for name in ("time", "median") if observed.unit else ():
        columns[name] = OUTCOME[name]._replace(label=f"{OUTCOME[name].label}, {observed.unit}")
    if observed.time is None:
        columns["events"] = Column(f"With “{observed.classes[1]}”", "Patients in that class.", ",d")
    settings: dict[str, object] = {"split by": found.values.name}
    if found.are_halves:
        settings["split at the median"] = float(found.values.median())
    if not picked and pd.notna(found.p):
        settings["p" if observed.time is None else "log-rank p"] = found.p
    cautions = sentences.about_groups(found)
    if split and split.kind == "edge":
        cautions += about_fusion([split.which], by_sample=True)  # type: ignore[list-item]
    return outcome_table(found.question, rows, columns, settings, cautions + [ONE_OF_MANY] * picked)


def outcome_table(
    asked: Question,
    rows: pd.DataFrame,
    columns: Columns,
    settings: Mapping[str, object],
    cautions: Sequence[str],
) -> ResultTable:
    """Any table about this question."""
    return ResultTable(
        rows,
        {**NETWORK, **OUTCOME, **columns},
        {**asked.study.about(), "use": sentences.RESEARCH},
        {"endpoint": asked.outcome.name, "read as": as_read(asked.outcome.endpoint)}
        | {"metric": asked.metric, **settings},
        cautions,
    )
