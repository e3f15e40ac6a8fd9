"""Finds the data files that ship with the code."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its top level.
_ROOT = _PACKAGE if (_PACKAGE / "config").is_dir() else _PACKAGE.parent

CONFIG = _ROOT / "config"
PACKS = CONFIG / "packs"
APP_MANIFEST = _ROOT / "app.yml"
