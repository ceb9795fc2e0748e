"""What the web server answers beside Dash, and whom it refuses."""

from urllib.parse import urlencode, urlsplit

import flask
from flask.typing import ResponseReturnValue
from markupsafe import escape
from werkzeug.exceptions import HTTPException

from ricciscope.errors import RicciScopeError
from ricciscope.study.library import default_study_id
from ricciscope_dashboard import edits, exports, uploads
from ricciscope_dashboard.fragments import explain
from ricciscope_dashboard.pages import PAGES

_PAGE_RULES = ("/", "/<path:path>")  # Dash answers every address that has no other route
_MESSAGES = {
    400: "RicciScope does not answer this request. Open the address that its terminal shows.",
    403: "RicciScope does not answer requests that come from another site.",
    404: "There is no page at this address.",
}


def register(server: flask.Flask) -> None:
    # A foreign Host header is how a web page reaches a local server, by DNS rebinding.
    server.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    server.before_request(_refuse_other_sites)
    server.before_request(_check_page)
    server.after_request(_protect)
    server.add_url_rule("/export/<name>.<kind>", view_func=exports.download)
    server.add_url_rule("/upload", view_func=uploads.receive, methods=["POST"])
    server.add_url_rule("/edit/<name>", view_func=edits.perform, methods=["POST"])
    server.register_error_handler(Exception, _plain_message)


def _refuse_other_sites() -> None:
    origin = flask.request.origin
    if origin is not None and urlsplit(origin).netloc != flask.request.host:
        flask.abort(403)


def _check_page() -> ResponseReturnValue | None:
    """Name the study in every page's address, so that a copied link keeps its meaning."""
    request = flask.request
    if request.url_rule is None or request.url_rule.rule not in _PAGE_RULES:
        return None
    page = request.path.removeprefix("/")
    if page not in PAGES:
        flask.abort(404)
    if "study" in request.args:
        return None
    query = [("study", default_study_id()), *request.args.items(multi=True)]
    return flask.redirect(f"./{page}?{urlencode(query)}")


def _protect(response: flask.Response) -> flask.Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Frame-Options"] = "DENY"
    return response


def _plain_message(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        status = error.code or 500
        message = _MESSAGES.get(status, error.name)
    else:
        status, message = 400 if isinstance(error, RicciScopeError) else 500, explain(error)
    if flask.request.method == "POST":
        return {"message": message}, status
    return (
        '<!DOCTYPE html><html lang="en"><title>RicciScope</title>'
        '<body style="font: 1.1rem system-ui; max-width: 36rem; margin: 20vh auto">'
        f'<h1>RicciScope</h1><p>{escape(message)}</p><p><a href="/">Go to the studies</a></p>'
    ), status
