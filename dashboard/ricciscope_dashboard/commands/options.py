"""Arguments that several commands take."""

from pathlib import Path
from typing import Annotated, TypeAlias

import typer

StudyId: TypeAlias = Annotated[
    str, typer.Argument(metavar="STUDY", help="A study's id, such as ewing or simulated.")
]
Group: TypeAlias = Annotated[str | None, typer.Option(help="By default, the study's first group.")]
Out: TypeAlias = Annotated[
    Path | None, typer.Option("--out", "-o", help="Write the whole table, as .csv or .xlsx.")
]
Top: TypeAlias = Annotated[int, typer.Option(min=0, help="How many rows to print.")]
Workers: TypeAlias = Annotated[int | None, typer.Option(min=1, help="By default, every core.")]
