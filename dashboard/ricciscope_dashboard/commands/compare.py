"""`ricciscope compare`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from ricciscope_dashboard.commands.options import Out, StudyId, Top, Workers

# A terminal has no room for all the columns of these; the file has them.
_PRINTED = {
    "edges": ["case", "control", "difference", "raw_difference", "p_value", "q_value"],
    "genes": ["degree", "scalar", "raw_scalar", "p_value", "q_value", "entropy"],
    "cohorts": ["n_case", "n_control", "mean_curvature", "raw_mean_curvature", "mean_curvature_p"],
}


def compare(
    study_id: StudyId,
    case: Annotated[str | None, typer.Option(help="By default, the first group.")] = None,
    control: Annotated[
        str | None, typer.Option(help="By default normal tissue, or else the second group.")
    ] = None,
    table: Annotated[
        Literal["summary", "edges", "genes", "pairs", "samples", "cohorts"],
        typer.Option(help="What to list. Cohorts are all groups, each against the control."),
    ] = "summary",
    paired: Annotated[
        bool | None, typer.Option("--paired/--unpaired", help="By default, as the sheet allows.")
    ] = None,
    strength: Annotated[
        Literal["shifted", "absolute"], typer.Option(help="(1 + r)/2, or |r|.")
    ] = "shifted",
    correlation: Literal["spearman", "pearson"] = "spearman",
    metric: Literal["hop", "weighted"] = "hop",
    sbml: Annotated[
        Path | None, typer.Option(help="A metabolic model, in place of the study's network.")
    ] = None,
    permutations: Annotated[int, typer.Option(min=0, help="0 gives no p-values.")] = 999,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    out: Out = None,
    top: Top = 18,
    workers: Workers = None,
) -> None:
    """Compare the curvature of two groups, with p-values from permuting patients."""
    from ricciscope.errors import LimitError
    from ricciscope.io.export import EXCEL_ROWS
    from ricciscope.io.sbml import read_metabolic_network
    from ricciscope.narrative import comparison as sentences
    from ricciscope.results import comparison as tables
    from ricciscope.results.comparison_groups import samples
    from ricciscope.stats.all_pairs import pair_count
    from ricciscope.stats.recipe import Recipe
    from ricciscope.storage.library import open_study
    from ricciscope.study import comparison
    from ricciscope_dashboard.commands import terminal

    terminal.check_output(out)
    study, recipe = open_study(study_id), Recipe(correlation, strength, metric)
    graph = None if sbml is None else read_metabolic_network(sbml)
    choose = partial(comparison.contrast, study, paired=paired, recipe=recipe, graph=graph)
    with terminal.running(workers):
        if table == "samples":  # needs no two groups
            listed = samples(study, graph=graph)
            said = [sentences.samples(listed.rows["sample_curvature"], study.labels)]
            printed = listed.only(study.group_column, "sample_curvature")
        else:
            chosen = choose(case, control)
            size = pair_count(chosen.groups) if table == "pairs" else 0
            if out and out.suffix.lower() == ".xlsx" and size > EXCEL_ROWS:
                raise LimitError(f"An Excel sheet cannot hold {size:,} pairs. Write them as .csv.")
            result = comparison.compare(chosen, permutations=permutations, rng=seed)
            said = sentences.overview(chosen, result)
            if table == "pairs":
                listed, _ = tables.pairs(chosen, size if out else top)
            elif table == "cohorts":
                each = comparison.cohort_groups([study], chosen.control)
                contrasts = [choose(*groups) for _, *groups in each]
                listed = tables.cohorts(contrasts, permutations=permutations, seed=seed)
            else:
                build = {"summary": tables.summary, "edges": tables.edges, "genes": tables.genes}
                listed = build[table](chosen, result)
            printed = listed.only(*_PRINTED.get(table, listed.rows))
    terminal.say(study, "\n".join(said))
    terminal.show(printed, top=top)
    model = {"metabolic model": sbml.name} if sbml else {}
    terminal.finish(replace(listed, sources={**listed.sources, **model}), out)
