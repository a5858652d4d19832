"""The curve of scores, which the browser draws, and the figures under it."""

from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget

from termsieve.plots.curves import score_label, thinned, value_range
from termsieve.widgets.model.choice import Choice
from termsieve.widgets.model.term_table import written

STATIC = Path(__file__).with_name("static")
_NAMED = 4  # terms at each point


class CurveView(AnyWidget):
    """``curve`` changes with the method, and ``band`` with each move."""

    _esm = (STATIC / "curve.js").read_text("utf-8")
    _css = (STATIC / "tuner.css").read_text("utf-8")
    curve = traitlets.Dict().tag(sync=True)
    band = traitlets.Dict().tag(sync=True)

    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self._choice = choice
        self._ranking: Any = None
        self.on_msg(lambda _, event, __: self.handle(event))

    def handle(self, event: dict[str, Any]) -> None:
        """The browser waits for the answer before it sends more of a drag."""
        choice = self._choice
        try:
            if event["cutoff"] in choice.cutoffs:
                choice.drag(event["cutoff"], min(max(event["rank"], 0), len(choice.chosen) - 1))
        finally:
            self.send("moved")

    def refresh(self) -> None:
        choice = self._choice
        with self.hold_sync():
            if choice.ranking is not self._ranking:
                self._ranking, self._ranks = choice.ranking, thinned(np.arange(len(choice.chosen)))
                self.curve = self._curve()
            self.band = {
                "chosen": choice.chosen[choice.ranking.order[self._ranks]].tolist(),
                "edges": [
                    {"cutoff": name, "label": cutoff.label, "rank": cutoff.rank}
                    for name, cutoff in choice.cutoffs.items()
                    if cutoff.rank is not None
                ],
                "figures": choice.figures,
                "notices": choice.notices,
            }

    def _curve(self) -> dict[str, Any]:
        choice, ranking = self._choice, self._choice.ranking
        bottom, top = value_range(ranking.values)
        values = ranking.values[self._ranks]
        ends = np.minimum(np.append(self._ranks[1:], len(ranking.order)), self._ranks + _NAMED)
        spellings = choice.listing.spellings
        return {
            "things": choice.things,
            "score": score_label(choice.score),
            "range": [bottom, top],
            "ranks": self._ranks.tolist(),
            "heights": values.clip(bottom, top).tolist(),
            "values": list(map(written, values)),
            "terms": [
                spellings.take(ranking.order[start:end]).to_pylist()
                for start, end in zip(self._ranks, ends, strict=True)
            ],
        }
