"""An extension that ``_config.yml`` names: the chapters and the site."""

from sphinx.application import Sphinx

_EXTENSIONS = ["outputs", "marks", "left_out", "bibliography", "folds", "home"]
_EXTENSIONS += ["loading", "theme", "code_links", "reader"]


def setup(app: Sphinx) -> dict[str, bool]:
    """Register the extension."""
    for name in _EXTENSIONS:
        app.setup_extension(f"flipteach.course._build.extensions.{name}")
    return {"parallel_read_safe": True}
