import pandas as pd
import pytest

from ricciscope.errors import InputError
from ricciscope.study.sheets import spelled_like

NEW = pd.Index(["a", "b"])


def test_columns_and_labels_take_the_studys_spelling(simulated):
    sheet = pd.DataFrame({"Subtype": ["ews", "Other"], "Site": ["arm", "leg"]}, NEW)
    rows = spelled_like(simulated, sheet, NEW)
    assert rows.to_dict("list") == {"subtype": ["EWS", "Other"], "Site": ["arm", "leg"]}


def test_labels_under_another_heading_are_not_dropped(simulated):
    with pytest.raises(InputError, match=r"“Diagnosis” holds labels.*Call it “subtype”"):
        spelled_like(simulated, pd.DataFrame({"Diagnosis": ["EWS", "OST"]}, NEW), NEW)
