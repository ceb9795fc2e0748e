"""The Dash app."""

import mimetypes

import dash_mantine_components as dmc
from dash import Dash

from ricciscope_dashboard import ASSETS, shell
from ricciscope_dashboard.components import controls
from ricciscope_dashboard.routing import waiting
from ricciscope_dashboard.server import routes
from ricciscope_dashboard.server.access import Access

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_THEME = {
    "primaryColor": "teal",
    "primaryShade": 9,
    "fontFamily": "var(--font)",
    "defaultRadius": "md",
}
_INDEX = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>{%title%}</title><link rel="icon" href="assets/icons/logo.svg">{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def create_app(access: Access) -> Dash:
    for suffix, kind in _TYPES.items():  # Windows' registry may say otherwise, and browsers obey
        mimetypes.add_type(kind, suffix)
    app = Dash(
        __name__,
        title="RicciScope",
        update_title=None,
        index_string=_INDEX,
        assets_folder=str(ASSETS),
        requests_pathname_prefix=access.prefix,
        routes_pathname_prefix="/",
        background_callback_manager=waiting.SchedulerWatch(),
        suppress_callback_exceptions=True,  # fragments come and go
        health_endpoint="_health",
        shared_storage=None,
        enable_mcp=False,
    )
    app.layout = dmc.MantineProvider(
        [shell.frame(read_only=access.read_only), *waiting.stores()],
        theme=_THEME,
        defaultColorScheme="auto",
    )
    for part in (controls, waiting):
        part.register(app)
    routes.register(app)
    access.guard(app.server)
    return app
