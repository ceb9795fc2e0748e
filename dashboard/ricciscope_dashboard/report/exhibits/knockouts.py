"""One knockout, the screen of them all, and the shortlist."""

from ricciscope.narrative.story import Story
from ricciscope.narrative.targets import of_rates
from ricciscope.network.arrays import pair_name
from ricciscope.results import screens, targets
from ricciscope_dashboard.figures.background import against_shuffles
from ricciscope_dashboard.figures.screens import effects
from ricciscope_dashboard.figures.targets import funnel
from ricciscope_dashboard.figures.transport import routes
from ricciscope_dashboard.report.exhibits import Exhibit

_ROUTES = 6


def knockout(story: Story) -> Exhibit:
    if story.knockout is None:
        return Exhibit()
    drawn = routes(story.knockout, story.critical.network, _ROUTES)
    return Exhibit(drawn, "The routes of the mass that change most, before and after.", 520)


def screen(story: Story) -> Exhibit:
    study, group, found, background = story.study, story.group, story.screen, story.background
    if found.candidates.empty:
        return Exhibit()
    table = screens.at_a_glance(screens.candidates(study, group, found, background), found)
    if background:
        drawn = against_shuffles(screens.against_wiring(study, group, background).rows)
        caption = "The largest effects, each over what 95% of shuffles of the strengths give it."
    else:
        ranked = found.ranked(pair := found.most_moved(found.candidates.index[:1])[0])
        drawn = effects(ranked, [{}] * len(ranked))
        caption = f"Every knockout with an effect on {pair_name(pair)}."
    return Exhibit(drawn, caption, 380, table, "The candidates, from the largest effect")


def shortlist(story: Story) -> Exhibit:
    chosen = story.study, story.group, story.targets, story.filters
    steps = targets.funnel(*chosen).rows
    shown = targets.shortlist(*chosen).only("hops", "largest", "appears", "p", "q", "drugs")
    caption = f"Candidates left after each filter. {of_rates(steps)}"
    return Exhibit(funnel(steps), caption, 240, shown, "Those that pass every filter")
