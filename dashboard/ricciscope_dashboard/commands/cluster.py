"""`ricciscope cluster`."""

from typing import Annotated

import typer

from ricciscope_dashboard.commands.options import Out, StudyId, Top, Workers

_K = "How many clusters. By default one for each label, or without labels the suggested number."
_METHOD = "wasserstein (the default), hierarchical, kmeans, snf, pins, simlr or consensus."


def cluster(
    study_id: StudyId,
    k: Annotated[int | None, typer.Option("--k", "-k", min=1, help=_K)] = None,
    method: Annotated[str | None, typer.Option(help=_METHOD)] = None,
    out: Out = None,
    top: Top = 15,
    workers: Workers = None,
) -> None:
    """Cluster a study's samples, and list the doubtful ones first."""
    from ricciscope.storage.library import open_study
    from ricciscope.study import subtypes
    from ricciscope_dashboard.commands import terminal

    terminal.check_output(out)
    study = open_study(study_id)
    method = method or next(iter(subtypes.methods(study)))
    with terminal.running(workers):
        k = k or subtypes.usual_k(study, method)
        found = subtypes.clusters(study, method, k)
        suggested = subtypes.suggestion(study, method)
    terminal.say(study, subtypes.in_words(study, found))
    for sentence in [subtypes.suggestion_in_words(suggested), *subtypes.cautions(study, found)]:
        terminal.results.print(sentence)
    table = subtypes.sample_table(study, found)
    terminal.old_show(table.sort_values(["note", "firmness"], ascending=[False, True]), top=top)
    settings = {"method": method, "k": k, "suggested k": suggested.suggested_k, "seed": found.seed}
    terminal.old_save(table, out, study.about() | settings)
