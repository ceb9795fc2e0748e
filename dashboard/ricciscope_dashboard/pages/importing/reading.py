"""Uploads as a draft. An upload never changes, so what was read from it is remembered."""

from pathlib import Path
from threading import Lock
from typing import Any

from ricciscope.errors import InputError
from ricciscope.io import limits
from ricciscope.io.expression import read_expression
from ricciscope.io.files import suffix_of
from ricciscope.io.networks.reading import read_network
from ricciscope.io.sbml import read_metabolic_network
from ricciscope.io.sheets import read_sample_sheet
from ricciscope.jobs import memo, memoised
from ricciscope.storage.importing import draft_study, prepare_names
from ricciscope.study.model import Study
from ricciscope_dashboard.components.study_settings import KEYS, chosen_settings
from ricciscope_dashboard.routing.uploads import discard, uploaded
from ricciscope_dashboard.routing.view import View

OPTIONS = (
    *KEYS,
    *("genes_in", "decimal", "ids", "weights", "types", "n"),
    *("worksheet", "sheet_worksheet", "network_worksheet"),
)
"""Every key of the URL that bears on a draft, but for the uploads."""

_UPLOADS = ("expression", "sheet", "platform", "network", "info", "list", "model")
_expression = memoised(read_expression)
_sheet = memoised(read_sample_sheet)
_network = memoised(read_network)
_model = memoised(read_metabolic_network)
_draft = memoised(draft_study)
_one_at_a_time = Lock()  # a reload waits for the reading that is under way


def only_file(view: View, key: str) -> Path | None:
    return next(iter(uploaded(view, key)), None)


def draft(view: View) -> Study:
    files, settings = tuple(uploaded(view, "expression")), chosen_settings(view)
    sheet, network, model = (only_file(view, key) for key in ("sheet", "network", "model"))
    given: dict[str, Any] = {"sheet": sheet}
    with _one_at_a_time:
        if files:
            prepare_names(own_network=network is not None)
            given["expression"] = expression = _expression(
                files,
                scale=settings.scale,
                platform=only_file(view, "platform"),
                genes_in=view.text("genes_in"),
                sheet=view.text("worksheet"),
                decimal=view.text("decimal"),
            )
            if sheet:
                given["sheet"] = _sheet(
                    sheet,
                    tuple(expression.values.columns),
                    id_column=view.text("ids"),
                    sheet=view.text("sheet_worksheet"),
                )
        return _draft(
            **given,
            network=network
            and _network(
                network,
                weights="ignore" if files else view.text("weights"),
                types=tuple(view.texts("types")) or None,
                info=only_file(view, "info"),
                sheet=view.text("network_worksheet"),
            ),
            metabolic_model=model and _model(model),
            gene_list=only_file(view, "list"),
            network_samples=None if files else view.integer("n", 0, 0, limits.MAX_SAMPLES),
            settings=settings,
        )


def forget(view: View) -> None:
    """Free the uploads, and the memory that their values take."""
    discard([file for key in _UPLOADS for file in uploaded(view, key)])
    memo.clear()


def workbooks(view: View) -> list[str]:
    """The uploads that may have several worksheets."""
    try:
        files = {key: only_file(view, key) for key in ("expression", "sheet", "network")}
    except InputError:  # the draft says which is gone
        return []
    return [key for key, file in files.items() if file and suffix_of(file).startswith(".xls")]
