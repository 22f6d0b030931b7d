# SPDX-License-Identifier: GPL-3.0-or-later
"""The defaults of speculative decoding, from what the measurements report."""

import numpy as np
import pandas as pd
from ranges import Constants

CHANCES = np.linspace(0, 1, 1001)
# A separate model guesses worse than a model's own layers, and only one such pair was measured.
DRAFT_MODEL_QUANTILE = 0.1


def chance_of(acceptance: float, draft_tokens: float) -> float:
    """The chance that each drafted token is right. It is accepted only if all before it were."""
    shares = np.mean([CHANCES ** (place + 1) for place in range(int(draft_tokens))], axis=0)
    return float(np.interp(acceptance, shares, CHANCES))


def fit(rows: pd.DataFrame) -> Constants:
    stated = rows[(rows.phase == "decode") & (rows.stated_draft_tokens > 0)]
    counted = stated[stated.stated_acceptance > 0]
    chances = pd.Series(map(chance_of, counted.stated_acceptance, counted.stated_draft_tokens))
    by_source = chances.groupby(counted.source.to_numpy()).median()
    return {
        "speculation.draft_tokens": round(
            stated.groupby("source").stated_draft_tokens.mean().mean()
        ),
        "speculation.own_layers": by_source.median(),
        "speculation.draft_model": by_source.quantile(DRAFT_MODEL_QUANTILE),
    }
