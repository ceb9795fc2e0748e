"""What a knockout does, which genes have an effect, and which could be targets."""

from typing import TYPE_CHECKING

from ricciscope.narrative.background import NOT_SHUFFLED, of_one, of_shuffles, of_the_first
from ricciscope.narrative.cautions import about_fusion
from ricciscope.narrative.findings import Finding
from ricciscope.narrative.screens import of_candidates, of_watched
from ricciscope.narrative.targets import about_filters, of_funnel
from ricciscope.targets.table import PREDICTIONS

if TYPE_CHECKING:
    from ricciscope.narrative.story import Story

_MUCH_LESS = 0.8


def knockout(story: "Story") -> Finding:
    if (found := story.knockout) is None:
        return Finding(of_candidates(story.screen), [f"{PREDICTIONS}."])
    but = ", but this one strengthens the pair" * bool(found.delta > 0)
    which = f"No knockout has a larger effect on a watched pair{but}."
    if story.knock_out:
        which = "You chose this knockout."
    if found.pair not in story.watched:
        which += " It moves no watched pair, so this is a pair beside it."
    elif len(found.knocked_out) == 1:
        which += of_one(story.background, found.knocked_out[0])
    differs = "One-step curvature can differ from critical curvature, even in sign."
    return Finding(found.sentence, [which, differs, *about_fusion([found.pair])])


def screen(story: "Story") -> Finding:
    found, background = story.screen.candidates, story.background
    cautions = [f"{PREDICTIONS}."]
    if direct := (found["hops"] == 1).sum():
        cautions.append(
            f"Direct neighbours of the watched genes have an effect by construction: that is "
            f"{direct} of the {len(found)}."
        )
    watching = of_watched(story.study, story.group, story.watched)
    sentence, detail = of_candidates(story.screen, background) + watching, ""
    if background:  # without a test, the sentence has said what wiring gives
        detail = of_shuffles(background) if background.tested else of_the_first(background)
    return Finding(sentence, cautions + _unshuffled(story), detail)


def shortlist(story: "Story") -> Finding:
    found, steps = story.targets, story.filters
    left, sizes, dropped = found.passing(steps), found.table["largest"].abs(), []
    if (kept := sizes[left.index].max()) < _MUCH_LESS * sizes.max():
        dropped.append(
            f"What is left moves a pair's curvature by at most {kept:.2g}; {sizes.idxmax()}, "
            f"which drops out, moves one by {sizes.max():.2g}."
        )
    cautions = [*dropped, f"{PREDICTIONS}.", *about_filters(found, steps), *_unshuffled(story)]
    return Finding(of_funnel(found, steps), cautions)


def _unshuffled(story: "Story") -> list[str]:
    lacking = story.with_chance and story.background is None and len(story.screen.candidates)
    return [NOT_SHUFFLED] if lacking else []
