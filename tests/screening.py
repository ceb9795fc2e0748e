"""Pages, exports and `ricciscope screen`, as text and tables."""

import io
import json

import pandas as pd
from plotly.io.json import to_json_plotly
from typer.testing import CliRunner

import viewing
from ricciscope_dashboard.cli import app


def drawn(address):
    return json.dumps(json.loads(to_json_plotly(viewing.shown(address))), ensure_ascii=False)


def export(name, address):
    reply = viewing.posted(f"/export/{name}.csv", address)
    assert reply.status_code == 200, reply.text
    return reply.text, read(reply.data)


def read(content):
    return pd.read_csv(io.BytesIO(content), comment="#", encoding="utf-8-sig")


def command(folder, *words):
    result = CliRunner().invoke(app, ["screen", *words, "-o", str(folder / "out.csv")])
    assert result.exit_code == 0, result.exception
    return result.output, read((folder / "out.csv").read_bytes())
