import pytest

import ricciscope as rs
from ricciscope.jobs import caching
from ricciscope.narrative import replication as sentences
from ricciscope.network.arrays import pair_name
from ricciscope.results import replication as results
from ricciscope.study import replication, screens
from viewing import text

pytestmark = pytest.mark.slow
PAIRS = [("EWSR1", "FLI1"), ("FLI1", "ETV6")]


def test_candidates_are_the_first_cohort_s_and_are_judged_in_the_second(simulated):
    rows = replication.candidates(replication.cohorts(simulated, "EWS", simulated), PAIRS)
    first, second = (rs.knockout_screen(simulated.network(g), PAIRS) for g in ("EWS", "OST"))
    assert set(rows.index) == set(first.index[(first.abs() > 1e-5).any(axis=1)])
    for gene, row in rows.iterrows():
        pair = {pair_name(one): one for one in PAIRS}[row["pair"]]
        assert abs(row["delta_first"]) == pytest.approx(first.loc[gene].abs().max())
        assert row["delta_second"] == pytest.approx(second.at[gene, pair])
        assert row["recurs"] == (second.loc[gene].abs() > 1e-5).any()
    assert rows["p"].equals(screens.background(simulated, "OST", PAIRS).table["p"][rows.index])


def test_the_page_asks_for_a_cohort_and_then_sets_each_count_beside_wiring(simulated):
    address = "certainty?study=simulated&section=second"
    assert "Choose a second cohort" in text(address)
    shown = text(f"{address}&cohort=simulated&cohort_group=Normal")
    chosen = replication.cohorts(simulated, "EWS", simulated, "Normal")
    found = replication.edges(chosen)
    assert found.settings["n"] == 14
    assert sentences.of_agreement(found) in shown
    assert "Wiring alone would keep" in shown
    assert "wiring alone would give" in shown
    assert "no independent check" in shown
    with caching():
        among = results.edges(chosen, 0.0, ["EWSR1", "FLI1"]).rows.index[0]
    assert set(among) == {"EWSR1", "FLI1"}
