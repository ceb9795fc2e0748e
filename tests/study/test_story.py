from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ricciscope.narrative.story import STEPS, story_of
from viewing import from_the_cache


@pytest.mark.slow
def test_the_paper_s_story(ewing):
    story = story_of(ewing)
    assert story.steps == list(STEPS)
    expected = {
        "subtypes": ["The groups separate", "68 of 69", "ERMS0"],
        "filter": ["1,481 of 2,667", "keeps 5 of its 16", "Spearman −0.73"],
        "core": ["0.20 leaves EWSR1 in a component with ETV6 and FLI1,", "ranks 296", "ranks 587"],
        "knockout": ["ERG raises", "from −0.367 to +0.355", "strengthens"],
        "screen": ["34 of 672", "18 of the 34"],
        "shortlist": ["21, then 6", "ERG, which drops out"],
    }
    for step, parts in expected.items():
        said = " ".join([story.tell(step).sentence, *story.tell(step).cautions])
        assert [part for part in parts if part not in said] == []


def test_steps_without_their_input_are_skipped_and_nothing_is_computed(simulated):
    def steps(**changes):
        with from_the_cache():
            return story_of(replace(simulated, **changes)).steps

    assert steps() == ["subtypes", "filter", "core", "knockout", "screen", "certainty"]
    assert steps(curvature_graph=None) == ["subtypes"]
    assert "subtypes" not in steps(group_column=None)
    few = simulated.sheet.groupby("subtype").head(4)
    assert "certainty" not in steps(sheet=few, expression=simulated.expression[few.index])


def test_shuffled_labels_are_not_said_to_separate(simulated):
    shuffled = np.random.default_rng(0).permutation(simulated.labels)
    study = replace(simulated, sheet=pd.DataFrame({"subtype": shuffled}, simulated.sheet.index))
    assert story_of(study).tell("subtypes").sentence.startswith("The groups mix")


@pytest.mark.slow
def test_an_edge_that_fails_the_filter_is_said_to(simulated):
    story = story_of(simulated)
    worst = story.critical.critical.idxmin()
    story = replace(story, focus=list(worst), watched=[worst])
    assert story.tightest == 0
    assert f"{worst[0]}–{worst[1]} fails" in story.tell("core").sentence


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
