"""How much memory there is to work in."""

import psutil

from ricciscope.errors import LimitError


def check_memory(title: str, needed: int) -> None:
    """Refuse work that would not fit, before it pushes the machine into swap."""
    if needed and needed > (free := psutil.virtual_memory().available):
        raise LimitError(
            f"{title} needs about {needed / 2**30:.1f} GB of memory, and {free / 2**30:.1f} GB is "
            "free. Close other programs, use a smaller network (a list of cancer genes limits it) "
            "or fewer samples, or move to a larger machine."
        )
