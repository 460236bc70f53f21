"""Turning a plot into an image, without touching pyplot or the user's matplotlib settings."""

import warnings
from io import BytesIO
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure

from wekabridge.report.blocks import Plot

_STYLE: dict[str, Any] = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    # Names are text, even with dollar signs, and the viewer's fonts cover every script.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "wekabridge",
}


def render(plot: Plot, image_format: str = "svg") -> bytes:
    image = BytesIO()
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=plot.size, layout="constrained")
        plot.draw(axes := figure.add_subplot())
        if not axes.axison:
            # With no ticks or labels to make room for, a drawing gets the whole figure.
            figure.set_layout_engine("none")
            axes.set_position((0, 0, 1, 1))
            axes.set_in_layout(True)
        figure.savefig(
            image, format=image_format, dpi=160, bbox_inches="tight", metadata={"Date": None}
        )
    return image.getvalue()
