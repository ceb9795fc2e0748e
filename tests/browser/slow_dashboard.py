"""The dashboard with one more page, whose job goes only as far as a test lets it."""

import time

import numpy as np

from ricciscope.errors import InputError
from ricciscope.folders import home_folder
from ricciscope.jobs import Job, content_key
from ricciscope_dashboard.cli import main
from ricciscope_dashboard.pages import PAGES, Page


def slow_page(view):
    folder = home_folder() / view.text("name")

    def chunk(number):
        while not (folder / f"allow-{number}").exists():
            time.sleep(0.02)
        if (folder / "fail").exists():
            raise InputError("This chunk went wrong.")
        with (folder / "computed").open("a") as log:
            log.write(f"{number}\n")
        return np.array([number])

    job = Job("Slow work", content_key(folder.name), range(10), lambda _: chunk, np.sum)
    return f"The sum is {run(job)}"


if __name__ in ("__main__", "__mp_main__"):  # the server, or one of its jobs
    PAGES["slow"] = Page("Slow", "studies", slow_page)
if __name__ == "__main__":
    main()
