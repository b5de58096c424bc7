"""Where the templates, the static files and the data are, in a checkout and once installed."""

from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# The wheel carries the checkout's top-level `templates/` and `static/` inside the package.
_INSTALLED = (_PACKAGE / "templates").is_dir()
_HOME = _PACKAGE if _INSTALLED else _PACKAGE.parent

TEMPLATES = _HOME / "templates"
STATIC = _HOME / "static"


def default_data_folder() -> Path:
    """Never inside a virtual environment, where the games would go when it does."""
    return user_data_path("scorekeeper", appauthor=False) if _INSTALLED else _HOME / "instance"
