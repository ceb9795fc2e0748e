import pytest

from ricciscope.errors import InputError
from ricciscope.io.sample_names import match_samples
from ricciscope.io.sheets import read_sample_sheet

SAMPLES = ["S1", "S2", "S3"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "sample,group\nS3,EWS\nS1,EWS\nS2,OST\n"),
        ("a.csv", "group;library\nEWS;s1\nOST;S2 \n ews;S3\n"),
        ("a.csv", "S1,EWS\nS2,OST\nS3,EWS\nS1,EWS\n"),
        ("a.csv", "Owner,Lab 4\nDate,Monday\n\nsample,group\nS1,EWS\nS2,OST\nS3,EWS\n"),
        ("a.txt", '"group"\n"S1" "EWS"\n"S2" "OST"\n"S3" "EWS"\n'),
        ("a.txt", "#Id\tType\n#STRING\tSTRING\n#1\t1\nSAMPLE_ID\tT\nS1\tEWS\nS2\tOST\nS3\tEWS\n"),
        ("a.cls", "3 2 1\n# EWS OST\n0 1 0\n"),
        ("a.cls", "3 2 1\n# OST EWS\nEWS OST EWS\n"),
        ("a.cls", "3 2 1\n#EWS OST\ne o e\n"),
    ],
)
def test_forms_of_one_sheet(write, name, text):
    values = read_sample_sheet(write(text, name), SAMPLES).values
    assert list(values.index) == SAMPLES
    assert values.to_numpy().tolist() == [["EWS"], ["OST"], ["EWS"]]


def test_samples_missing_from_either_file_are_listed(write, items):
    sheet = read_sample_sheet(write("id,ER,patient\nS1,-,007\nS2,NA\nS9,+,1\n"), SAMPLES)
    assert sheet.values.to_dict("list") == {"ER": ["-", "", ""], "patient": ["007", "", ""]}
    assert items(sheet.receipt, "Not in the sheet") == ["S3"]
    assert items(sheet.receipt, "Not in the expression") == ["S9"]


@pytest.mark.parametrize(
    ("sample", "ids", "match"),
    [
        ("X01.A", ["01-A"], "01-A"),
        ("007", ["7"], "7"),
        ("T1", ["/runs/T1.bam"], "/runs/T1.bam"),
        ("TCGA-4N-A93T-01A-11R", ["TCGA-4N-A93T", "TCGA-4N-A93T-01"], "TCGA-4N-A93T-01"),
        ("S11", ["S1", "S1-1"], None),
        ("a.1", ["A-1", "A_1"], None),
        ("CD4+", ["CD4-"], None),
    ],
)
def test_respelled_names(sample, ids, match):
    assert match_samples([sample], ids).get(sample) == match


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "id,group\nS1,EWS\nS1,OST\n", "rows 2 and 3 all describe S1"),
        ("a.csv", "id,group\nP1,EWS\n", "No column of a.csv names the samples"),
        ("a.csv", "id,S1,S2\ngroup,EWS,OST\n", "Transpose"),
        ("a.cls", "2 2 1\n# A B\n0 1\n", "2 labels for 3 samples"),
    ],
)
def test_faults_are_named(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read_sample_sheet(write(text, name), SAMPLES)


def test_blank_labels_of_a_real_sheet(public_file):
    path = public_file("cohorts/crc_labels.csv")
    samples = [line.split(",")[0] for line in path.read_text().splitlines()[1:]]
    assert (read_sample_sheet(path, samples).values["subtype"] == "").sum() == 29
