from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from ricciscope.io.expression import expression_from_frame
from ricciscope.narrative import methods
from ricciscope.narrative.story import STEPS, story_of
from ricciscope.study import comparison
from ricciscope.study.inputs import Inputs
from ricciscope.study.model import Study
from viewing import from_the_cache


@pytest.mark.slow
def test_the_paper_s_story(ewing):
    story = story_of(ewing)
    assert story.steps == [step for step in STEPS if step not in ("comparison", "outcome")]
    expected = {
        "subtypes": ["The groups separate", "68 of 69", "ERMS0"],
        "filter": ["1,481 of 2,667", "keeps 5 of its 16", "Spearman −0.73", "within the range"],
        "core": [
            "0.20 leaves EWSR1 in a component with ETV6 and FLI1,",
            "ranks 296",
            "ranks 587",
            "its own weak correlation",
        ],
        "knockout": ["ERG raises", "from −0.367 to +0.355", "strengthens", "q = 0."],
        "screen": ["34 of 672", "18 of the 34", "beyond wiring", "chance would give"],
        "shortlist": ["21, then 6", "ERG, which drops out", "AKT1 cannot be told"],
    }
    for step, parts in expected.items():
        said = " ".join([story.tell(step).sentence, *story.tell(step).cautions])
        assert [part for part in parts if part not in said] == []


def test_steps_without_their_input_are_skipped_and_nothing_is_computed(simulated):
    def steps(**changes):
        with from_the_cache():
            return story_of(replace(simulated, **changes)).steps

    assert steps() == [step for step in STEPS if step != "shortlist"]
    assert steps(curvature_graph=None) == ["subtypes", "outcome"]
    assert not {"subtypes", "comparison"} & set(steps(group_column=None))
    assert "outcome" not in steps(inputs=Inputs())
    fewer = simulated.sheet.groupby("subtype").head(3)
    assert "comparison" not in steps(sheet=fewer, expression=simulated.expression[fewer.index])
    few = simulated.sheet.groupby("subtype").head(4)
    assert "certainty" not in steps(sheet=few, expression=simulated.expression[few.index])


def test_shuffled_labels_are_not_said_to_separate(simulated):
    shuffled = np.random.default_rng(0).permutation(simulated.labels)
    study = replace(simulated, sheet=pd.DataFrame({"subtype": shuffled}, simulated.sheet.index))
    assert story_of(study).tell("subtypes").sentence.startswith("The groups mix")


def test_groups_that_are_cut_coarser_are_not_said_to_mix(simulated):
    sentence = replace(story_of(simulated), k=1).tell("subtypes").sentence
    assert sentence.startswith("The clusters hardly match the groups")


def test_the_methods_name_the_transform_that_counts_got():
    counts = pd.DataFrame(np.random.default_rng(0).poisson(200, (4, 3)), list("ABCD"), list("stu"))
    measured = expression_from_frame(counts, scale="counts")
    assert measured.normalisation.trend is None
    study = Study("few", "Few", "", inputs=Inputs(measured=measured))
    assert methods.paragraph(story_of(study)).endswith(
        "size factors and transformed to log2(x + 1)."
    )


@pytest.mark.slow
def test_an_edge_that_fails_the_filter_is_said_to(simulated):
    story = story_of(simulated)
    worst = story.critical.critical.idxmin()
    story = replace(story, focus=list(worst), watched=[worst])
    assert story.tightest == 0
    assert f"{min(worst)}–{max(worst)} fails" in story.tell("core").sentence


@pytest.mark.slow
def test_the_story_follows_the_user_s_choices(ewing):
    story = replace(
        story_of(ewing), threshold=0.2, knock_out=["JUN"], keep=["reported_dependent"], k=4
    )
    said = {step: story.tell(step).sentence for step in story.steps}
    assert f"{len(story.critical.filter(0.2))} of 2,667" in said["filter"]
    assert "at a threshold of 0.2" in said["filter"]
    assert "at a threshold of 0.2" in said["certainty"]
    assert "JUN lowers" in said["knockout"]
    assert "The filter leaves 6" in said["shortlist"]
    assert story.clustering.k == 4


@pytest.fixture(scope="module")
def paired(simulated):
    """Normal tissue first, then its tumours, on a few genes and with no focus named."""
    sheet = simulated.sheet.query("subtype in ['EWS', 'Normal']")[::-1]
    return replace(
        simulated,
        sheet=sheet,
        expression=simulated.expression[sheet.index],
        curvature_graph=nx.ego_graph(simulated.curvature_graph, "EWSR1"),
        inputs=Inputs(),
        focus=(),
    )


@pytest.mark.slow
def test_a_study_with_a_control_is_told_as_its_case_against_it(paired):
    story = story_of(paired)
    assert (paired.groups[0], story.group) == ("Normal", "EWS")
    at_once = replace(story, with_chance=False).tell("comparison").sentence
    assert "in EWS than in Normal" in at_once
    assert "p =" not in at_once
    p = comparison.compare(comparison.contrast(paired)).p_value
    assert f"(p = {p:.3g})" in story.tell("comparison").sentence
    assert "swapping each patient's two samples at random, 999 times" in methods.paragraph(story)


@pytest.mark.slow
def test_suggested_pairs_are_said_to_be_and_get_no_p_value(paired):
    story = story_of(paired)
    said = {step: " ".join([(f := story.tell(step))[0], *f[1], f[2]]) for step in story.steps}
    assert "suggested by this data" in said["filter"]
    assert "suggested by this data" in said["core"]
    assert "no p-value" in said["screen"]
    assert "suggested these edges" in said["certainty"]
    assert [step for step in said if "p = " in said[step] or "p ≤" in said[step]] == ["comparison"]
    assert "No p-value was computed for them" in methods.paragraph(story)
    own = next(e for e in paired.network().edges if set(e) not in map(set, story.watched))
    assert "beyond wiring (p ≤ 0.05)" in story.about([own]).tell("screen").sentence


@pytest.mark.slow
def test_a_knockout_far_from_the_watched_pairs_is_told_of_a_pair_beside_it(ewing):
    found = replace(story_of(ewing), knock_out=["TP53"], with_chance=False).tell("knockout")
    assert found.sentence.startswith("Knocking out TP53 lowers")
    assert "EWSR1" not in found.sentence
    assert "moves no watched pair" in found.cautions[0]


@pytest.mark.slow
def test_a_finding_holds_up_only_if_its_interval_clears_the_threshold(paired):
    story = story_of(paired)
    story = story.about([story.critical.critical.idxmax()])
    low = story.certainty.table()["low"].iloc[0]
    firm = story.certainty.curvature.iloc[0].quantile(0.04)
    assert low < firm
    assert "holds up" in replace(story, threshold=low).tell("certainty").sentence
    assert "still reaches below" in replace(story, threshold=firm).tell("certainty").sentence
