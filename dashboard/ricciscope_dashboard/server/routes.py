"""What the web server answers beside Dash."""

from functools import partial
from urllib.parse import urlencode

import flask
from dash import Dash
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ricciscope.errors import RicciScopeError
from ricciscope.jobs.scheduler import NotReadyError
from ricciscope.storage.library import default_study_id
from ricciscope_dashboard.components import gene_boxes
from ricciscope_dashboard.pages import PAGES
from ricciscope_dashboard.pages.place import handing_on
from ricciscope_dashboard.pages.study import actions
from ricciscope_dashboard.report import asked
from ricciscope_dashboard.routing import edits, exports, uploads, waiting
from ricciscope_dashboard.routing.fragments import explain, redraw
from ricciscope_dashboard.server.access import asks_for_a_page

_MESSAGES = {
    400: "RicciScope does not answer this request. Open the address that its terminal shows.",
    401: "This browser has not been let in yet. Open the link that RicciScope shows in its "
    "terminal, or ask whoever runs it for that link. Once is enough.",
    404: "There is no page at this address.",
}
_MESSAGE_PAGE = """<!DOCTYPE html><html lang="en"><title>RicciScope</title>
<link rel="icon" href="data:,">
<body style="font: 1.1rem/1.5 system-ui; max-width: 36rem; margin: 20vh auto">
<h1>RicciScope</h1><p>{{ message }}</p>
{% if status == 401 %}<form>
{% for key, value in request.args.items(multi=True) if key != "token" %}
<input type="hidden" name="{{ key }}" value="{{ value }}">{% endfor %}
<label>Or enter what follows “token=” in that link: <input type="password" name="token"></label>
<button>Open this page</button></form>
{% if "token" in request.args %}<p role="alert">That is not this server's token.</p>{% endif %}
{% else %}<p><a href="{{ request.script_root }}/">Go to the overview</a></p>{% endif %}"""
_POLICY = (
    "default-src 'self'; script-src 'self' {scripts}; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def register(app: Dash) -> None:
    server = app.server
    policy = _POLICY.format(scripts=" ".join(app.csp_hashes()))
    server.before_request(_check_page)
    server.after_request(partial(_protect, policy))
    server.add_url_rule("/fragment/<name>", view_func=redraw, methods=["POST"])
    server.add_url_rule("/export/<name>.<kind>", view_func=exports.download, methods=["POST"])
    server.add_url_rule("/report.html", "report", asked.download, methods=["POST"])
    patients = "/<any(patient, patients):whom>.html"
    server.add_url_rule(patients, "patients", handing_on.download, methods=["POST"])
    server.add_url_rule("/study-file", "study_file", actions.download)
    server.add_url_rule("/upload", view_func=uploads.receive, methods=["POST"])
    server.add_url_rule("/edit/<name>", view_func=edits.perform, methods=["POST"])
    server.add_url_rule("/gene-names", view_func=gene_boxes.other_names, methods=["POST"])
    steer = "/jobs/<task>/<any(cancel, resume):order>"
    server.add_url_rule(steer, view_func=waiting.steer, methods=["POST"])
    server.register_error_handler(NotReadyError, lambda late: (waiting.status(late.task), 202))
    server.register_error_handler(Exception, _plain_message)


def _check_page() -> ResponseReturnValue | None:
    """Name the study in every page's address, so that a copied link keeps its meaning."""
    request = flask.request
    if not asks_for_a_page():
        return None
    page = request.path.removeprefix("/")
    if page not in PAGES:
        flask.abort(404)
    if "study" in request.args:
        return None
    query = [("study", default_study_id()), *request.args.items(multi=True)]
    return flask.redirect(f"./{page}?{urlencode(query)}")


def _protect(policy: str, response: flask.Response) -> flask.Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Content-Security-Policy"] = policy
    if not flask.request.path.startswith(("/assets/", "/_dash-component-suites/")):
        response.headers["Cache-Control"] = "no-store"  # patients' data stays out of caches
    return response


def _plain_message(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        status = error.code or 500
        message = _MESSAGES.get(status, error.description or error.name)
    else:
        status, message = 400 if isinstance(error, RicciScopeError) else 500, explain(error)
    if flask.request.method == "POST":
        return {"message": message}, status
    return flask.render_template_string(_MESSAGE_PAGE, message=message, status=status), status
