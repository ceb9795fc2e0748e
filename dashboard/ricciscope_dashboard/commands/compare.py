"""`ricciscope compare`."""

from functools import partial
from math import comb
from pathlib import Path
from typing import Annotated, Literal

import typer

from ricciscope_dashboard.commands.options import Out, StudyId, Top, Workers

_EXCEL_ROWS = 1_048_575
# A terminal has no room for all the columns of these; the file has them.
_PRINTED = {
    "edges": ["case", "control", "difference", "p_value", "q_value"],
    "genes": ["degree", "scalar", "p_value", "q_value", "entropy"],
    "cohorts": ["n_case", "n_control", "mean_curvature", "mean_curvature_p"],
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
    from ricciscope.columns import describe
    from ricciscope.errors import LimitError
    from ricciscope.io.sbml import read_metabolic_network
    from ricciscope.narrative import comparison as sentences
    from ricciscope.stats.recipe import Recipe
    from ricciscope.storage.library import open_study
    from ricciscope.study import comparison
    from ricciscope_dashboard.commands import terminal

    terminal.check_output(out)
    study, recipe = open_study(study_id), Recipe(correlation, strength, metric)
    graph = None if sbml is None else read_metabolic_network(sbml)
    about = study.about() | ({"metabolic model": sbml.name} if sbml else {})
    if table == "samples":  # needs no two groups
        with terminal.running(workers):
            listed = comparison.per_sample(study, graph=graph).rename_axis("sample")
        terminal.say(study, f"The mean one-step curvature of each of {len(listed):,} samples.")
        terminal.old_show(listed.filter([study.group_column, "sample_curvature"]), top=top)
        terminal.old_save(listed, out, about)
        return
    choose = partial(comparison.contrast, study, paired=paired, recipe=recipe, graph=graph)
    chosen = choose(case, control)
    size = comb(len(chosen.groups.topology.genes), 2)
    if table == "pairs" and out and out.suffix.lower() == ".xlsx" and size > _EXCEL_ROWS:
        raise LimitError(f"An Excel sheet cannot hold {size:,} pairs. Write them as .csv.")
    with terminal.running(workers):
        result = comparison.compare(chosen, permutations=permutations, seed=seed)
        match table:
            case "summary":
                listed = result.summary
            case "edges":
                listed = result.edges.sort_values("difference", key=abs, ascending=False)
            case "genes":
                listed = result.genes.sort_values("scalar", key=abs, ascending=False)
            case "pairs":
                listed = comparison.all_pairs(chosen).page(0, size if out else top).rows
            case "cohorts":
                each = (choose(g, chosen.control) for g in study.groups if g != chosen.control)
                listed = comparison.cohorts(each, permutations=permutations, seed=seed)
    names = chosen.case, chosen.control
    said = [sentences.design(chosen.groups, *names), sentences.shift(result, *names)]
    if permutations and result.p_value is None:
        said += [sentences.CIRCULAR]
    elif permutations:
        said += [sentences.discoveries(result.edges, "edges")]
        said += [sentences.discoveries(result.genes, "genes")]
    terminal.say(study, "\n".join(said))
    shown = listed.rename(index=lambda name: describe(name).label) if table == "summary" else listed
    terminal.old_show(shown.filter(_PRINTED.get(table, shown.columns)), top=top)
    if table != "cohorts":  # there, each row has its own
        about |= {"case": chosen.case, "control": chosen.control}
    terminal.old_save(listed, out, about | listed.attrs)
