"""Files on their way from the browser. The browser only ever knows one by a random ticket."""

from pathlib import Path

import flask

from ricciscope.io.limits import MAX_BYTES, check_limit
from ricciscope.storage import uploads
from ricciscope_dashboard.routing.view import STUDY, Parameter, View


class Files(Parameter[list[Path]]):
    """The files that an upload control has received."""

    most = 5000

    def user(self, view: View) -> str:
        """The study with which they are deleted."""
        return view[STUDY]

    def read(self, view: View) -> list[Path]:
        return [uploads.find(ticket, self.user(view)) for ticket in view.given(self)]


def receive() -> dict[str, str]:
    request = flask.request
    check_limit("This file", request.content_length or 0, MAX_BYTES, "bytes")
    name = request.args.get("name", "")
    if "folder" in request.args:
        return {"ticket": uploads.receive_in_folder(name, request.stream, request.args["folder"])}
    return {"ticket": uploads.receive(name, request.stream)}
