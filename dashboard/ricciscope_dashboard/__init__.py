"""The RicciScope dashboard and command line."""

from pathlib import Path

_INSTALLED_ASSETS = Path(__file__).parent / "assets"
ASSETS = _INSTALLED_ASSETS if _INSTALLED_ASSETS.is_dir() else Path(__file__).parents[2] / "assets"
