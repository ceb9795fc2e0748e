"""Where studies and results are kept."""

import os
from pathlib import Path

import platformdirs

_CHECKOUT_CACHE = Path(__file__).parents[2] / "cache"


def home_folder() -> Path:
    """The user's own data. `RICCISCOPE_HOME` moves it."""
    chosen = os.environ.get("RICCISCOPE_HOME")
    return Path(chosen or platformdirs.user_data_path("ricciscope")).expanduser()


def cache_folder() -> Path:
    """Results, which can be computed again: in the chosen home, the checkout or the usual place."""
    if os.environ.get("RICCISCOPE_HOME"):
        return home_folder() / "cache"
    if (_CHECKOUT_CACHE / "README.md").is_file():
        return _CHECKOUT_CACHE / "results"
    return platformdirs.user_cache_path("ricciscope") / "results"


def private_folder(folder: Path) -> Path:
    """Make a folder that only its owner can enter: what it holds comes from patients."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
