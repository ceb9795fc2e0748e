"""The dashboard with one more page, whose job goes only as far as a test lets it."""

import time

import numpy as np
import pandas as pd

from ricciscope.columns.column import as_named
from ricciscope.errors import InputError
from ricciscope.folders import home_folder
from ricciscope.jobs import Job, check_stop, content_key, run
from ricciscope.results.table import ResultTable
from ricciscope_dashboard.cli import main
from ricciscope_dashboard.components.panel import panel
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.routing.exports import exported
from ricciscope_dashboard.routing.fragments import fragment
from ricciscope_dashboard.routing.view import Page, Text

NAME, ONLY_EXPORT = Text("name"), Text("export")


def total(view):
    folder = home_folder() / view[NAME]

    def log(name, text):
        with (folder / name).open("a") as file:
            file.write(f"{text}\n")

    def chunk(number):
        while not (folder / f"allow-{number}").exists():
            time.sleep(0.02)
            check_stop()
        if (folder / "fail").exists():
            raise InputError("This chunk went wrong.")
        log("computed", number)
        return np.array([number])

    def prepare(_):
        log("started", 1)
        return chunk

    return run(Job("Slow work", content_key(view[NAME]), range(10), prepare, np.sum))


@exported
def slow_table(view):
    return ResultTable(pd.DataFrame({"sum": [total(view)]}), as_named(["sum"]))


@fragment
def inner(view):
    return None if view[ONLY_EXPORT] else f"The sum is {total(view)}"


@fragment
def outer(view):
    return panel(view, "Ready at once", inner(view), table=slow_table)


if __name__ == "__main__":
    PAGES["slow"] = Page("slow", "Slow", "studies", outer, [NAME, ONLY_EXPORT])
    main()
