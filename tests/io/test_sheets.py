import pytest

from ricciscope.errors import AmbiguousError, InputError
from ricciscope.io.receipts import items_of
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


PAIRS = [f"TCGA-AB-000{patient}-{tissue}A-11R" for patient in (1, 2) for tissue in ("01", "11")]


@pytest.mark.parametrize(
    "text",
    [
        "patient,subtype,months\nTCGA-AB-0001,Basal,3\nTCGA-AB-0002,Normal,4\n",
        "PATIENT_ID,SAMPLE_ID,subtype,months\nTCGA-AB-0001,TCGA-AB-0001-01,Basal,3\n"
        "TCGA-AB-0001,TCGA-AB-0001-06,Her2,9\nTCGA-AB-0002,TCGA-AB-0002-01,Normal,4\n",
        "id,subtype,months\nTCGA.AB.0001.01B.22D,Basal,3\nTCGA.AB.0002.01B.22D,Normal,4\n",
    ],
)
def test_normal_tissue_takes_nothing_from_its_patients_tumour(write, text):
    sheet = read_sample_sheet(write(text), PAIRS)
    assert list(sheet.values["subtype"]) == ["Basal", "Normal tissue", "Normal", "Normal tissue"]
    assert list(sheet.values["months"]) == ["3", "", "4", ""]
    (column,) = items_of(sheet.receipt, "patients")
    assert list(sheet.values[column]) == [sample[:12] for sample in PAIRS]


def test_normal_tissue_keeps_a_row_of_its_own(write):
    text = "".join(f"{sample[:15]},{sample[13:15]}x\n" for sample in PAIRS)
    assert list(read_sample_sheet(write(text), PAIRS).values.iloc[:, 0]) == ["01x", "11x"] * 2


def test_numbered_classes_that_programs_read_differently(write):
    path = write("3 2 1\n# Tumour Normal\n1 1 0\n", "a.cls")
    with pytest.raises(AmbiguousError) as asked:
        read_sample_sheet(path, SAMPLES)
    found = {
        one.value: list(read_sample_sheet(path, SAMPLES, class_order=one.value).values["class"])
        for one in asked.value.readings
    }
    assert asked.value.option == "class_order"
    assert found == {
        "appearance": ["Tumour", "Tumour", "Normal"],
        "number": ["Normal", "Normal", "Tumour"],
    }


@pytest.mark.parametrize(
    "text",
    [
        '"","sample","group"\n"1","P7","a"\n"2","P3","b"\n"3","P5","b"\n',
        '"","tumour","group"\n"3","P7","b"\n"1","P3","a"\n"2","P5","b"\n',
        ",group\n0,c\n1,a\n2,b\n",
    ],
)
def test_row_numbers_are_not_taken_for_numbered_samples(write, text):
    samples = ["X1", "X2", "X3"]
    with pytest.raises(AmbiguousError, match="may just number the rows") as asked:
        read_sample_sheet(write(text), samples)
    stated = {asked.value.option: asked.value.readings[0].value}
    assert list(read_sample_sheet(write(text), samples, **stated).values["group"][:2]) == ["a", "b"]


def test_several_rows_give_what_they_agree_on(write, items):
    rows = ["S1,a,x,'--,F", "S1,b,x,'--,F", "S2,c,y,I,F", "S2,d,y,I,M", "S3,e,y,II,M"]
    sheet = read_sample_sheet(write("\n".join(["sample,fastq,group,stage,sex", *rows])), SAMPLES)
    expected = {"group": ["x", "y", "y"], "stage": ["", "I", "II"], "sex": ["F", "", "M"]}
    assert sheet.values.to_dict("list") == expected
    assert items(sheet.receipt, "Rows that disagree") == ["sex of S2"]


def test_a_mistyped_id_is_not_taken_for_a_second_lane(write):
    with pytest.raises(InputError, match="rows 2 and 3 all describe S1"):
        read_sample_sheet(
            write("id,group,age,sex\nS1,a,4,F\nS1,b,5,F\nS2,a,6,F\nS3,a,6,F"), SAMPLES
        )


@pytest.mark.parametrize(
    "text",
    [
        "id;purity;days\nS1;0,8;1.234\nS2;NA;12\nS3;1,250;7\n",
        'id,purity,days\nS1,"0,8",1234\nS2,,12\nS3,"1,250",7\n',
        'id,purity,days\nS1,0.8,"1,234"\nS2,,12\nS3,1.250,7\n',
    ],
)
def test_numbers_are_handed_on_with_points(write, text):
    values = read_sample_sheet(write(text), SAMPLES).values
    assert values.to_dict("list") == {"purity": ["0.8", "", "1.250"], "days": ["1234", "12", "7"]}


def test_barcodes_in_the_sheet_tell_the_patients(write):
    text = "File,Sample ID\n" + "".join(f"S{n},{code}\n" for n, code in enumerate(PAIRS, 1))
    patients = read_sample_sheet(write(text), SAMPLES).values["patient"]
    assert list(patients) == ["TCGA-AB-0001", "TCGA-AB-0001", "TCGA-AB-0002"]


def test_one_columns_commas_do_not_make_anothers_points_thousands(write, items):
    sheet = read_sample_sheet(write('id,runs,ratio\nS1,"1,2",1.125\nS2,3,2\n'), SAMPLES)
    assert sheet.values["ratio"]["S1"] == "1.125"
    assert "ratio" not in items(sheet.receipt, "Numbers")
