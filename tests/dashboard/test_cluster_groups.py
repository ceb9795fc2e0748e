import pytest
from dash._utils import to_json

import ricciscope as rs
from ricciscope.study import comparison, subtypes
from ricciscope_dashboard.pages import compare
from viewing import drawn


@pytest.mark.slow
def test_clusters_that_serve_as_groups_are_compared_without_p_values(tmp_path, monkeypatch):
    monkeypatch.setenv("RICCISCOPE_HOME", str(tmp_path))
    found = subtypes.clusters(rs.open_study("simulated"), "wasserstein", 2)
    study = rs.set_groups("simulated", *subtypes.as_groups(found))
    assert comparison.compare(comparison.contrast(study)).p_value is None
    for section in list(compare.SECTIONS)[:6]:
        page, failures = drawn(f"compare?study={study.id}&section={section}&pairs=all")
        assert not failures
        assert "p = " not in to_json(page)
        assert "these groups are clusters" in to_json(page)
