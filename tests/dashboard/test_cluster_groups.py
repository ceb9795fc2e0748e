from dash._utils import to_json

import ricciscope as rs
from ricciscope.study import comparison, subtypes
from ricciscope_dashboard import shell
from ricciscope_dashboard.pages import compare
from ricciscope_dashboard.routing.view import View


def test_clusters_that_serve_as_groups_are_compared_without_p_values(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path))
    found = subtypes.clusters(rs.open_study("simulated"), "wasserstein", 2)
    study = rs.set_groups("simulated", *subtypes.as_groups(found))
    assert comparison.compare(comparison.contrast(study)).p_value is None
    for section in list(compare.SECTIONS)[:5]:
        page = to_json(shell.page(View.of(f"compare?study={study.id}&section={section}", cached)))
        assert "state failure" not in page
        assert "(p = " not in page
        assert section != "shift" or "these groups are clusters" in page
