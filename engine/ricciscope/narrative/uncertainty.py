"""How sure a finding is, in plain words."""

FIRM = 0.95
"""A result counts as firm when it holds in this share of resamples."""

# From benchmarks/calibration.py: how often a "95%" interval holds the truth, by group size.
_COVERAGE = {6: 79, 12: 85, 25: 91, 50: 92, 100: 93}


def caveat(method: object, patients: int) -> str:
    """What must stand beside an interval: what it is, and how far it can be trusted."""
    if method == "sensitivity check":
        return (
            f"A sensitivity check, not a confidence interval: without expression values, each "
            f"correlation is given the noise of {patients} patients, edge by edge."
        )
    nearest = max(size for size in _COVERAGE if size <= patients)
    return (
        f"A bootstrap of {patients} patients. Such intervals are too narrow: in simulated groups "
        f"of {nearest}, a 95% interval held the true value {_COVERAGE[nearest]}% of the time."
    )
