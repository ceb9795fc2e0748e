"""The parameters that more than one page declares."""

from ricciscope.stats.support import RESAMPLES
from ricciscope.study import subtypes
from ricciscope_dashboard.routing.method import METHOD
from ricciscope_dashboard.routing.parameters import (
    Gene,
    Genes,
    Integer,
    Number,
    OnePair,
    Pairs,
    Texts,
)
from ricciscope_dashboard.routing.view import Text

LAST_STEP = 8

FOCUS = Genes("focus", lambda view: view.study.focus_genes(view.group), follows=True)
THRESHOLD = Number("threshold", 0.0, -1000.0, 1.0, follows=True)
SUPPORT = Integer("support", 0, 0, 10 * RESAMPLES, follows=True)
"""The resamples behind every edge's support; 0 until a button asks for that long job."""

WATCH = Pairs("watch", lambda view: view.study.watched_pairs(view.group), follows=True)
PAIR = OnePair("pair", follows=True)
"""The watched pair that is looked at."""
OUT = Genes("out", follows=True)
DAMPEN = OnePair("dampen", adjacent=True, follows=True)
STEP = Integer("step", LAST_STEP, 0, LAST_STEP, follows=True)
"""How far that edge is dampened."""

KEEP = Texts("keep", follows=True)
"""The filters on targets. Until the user has set them, the usual ones apply."""
DISEASE = Text("disease", follows=True)
UPTO = Integer("upto", KEEP.most, 0, KEEP.most, follows=True)
"""How many of the filters narrow the table; by default, all."""

K = Integer(
    "k",
    lambda view: subtypes.usual_k(view.study, view[METHOD]),
    1,
    lambda view: subtypes.size(view.study),
    follows=True,
)

WHY = Genes("why", lambda view: view[OUT])
"""The knockout that Screens explains. Looking at one leaves the user's own as they are."""
GENE = Gene("gene")
EDGE = OnePair("edge", adjacent=True)
SAMPLE = Text("sample")
