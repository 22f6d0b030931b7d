# SPDX-License-Identifier: GPL-3.0-or-later
"""How sure an estimate is, learnt from the errors of fits that had not seen the runs.

src/engine/tps-certainty.c applies these constants.
"""

import numpy as np
import pandas as pd
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit
from solver import Floats

Constants = dict[str, float]

# A little over 80 %, since the terms were chosen while watching these same errors.
RANGE_SHARE = 0.815
SHRINKAGE = 5.0
SMOOTHING = 0.01

# The ratio of a range's ends.
WIDEST_HIGH_CONFIDENCE = 1.5
WIDEST_MEDIUM_CONFIDENCE = 2.0

# Cards that were never measured cannot be among the rows, and are often odder than those that were.
LEAST_WIDENING = {"other_card": 1.05, "other_generation": 1.25}
MOST_WIDENING = 20.0
# One odd machine must not set the range of all that resemble it.
FEW_SOURCES = 3
MOST_WIDENING_BY_FEW = 1.4

SHARES = ("cache", "compute", "latency", "link", "host")
LEAD_EXPONENT = 0.65  # errors have heavy tails, so twice the lead is not twice the log odds
SETTING = ["phase", "model", "quant", "fit", "kind", "users", "depth_class"]


def traits_of(rows: pd.DataFrame, phase: str) -> pd.DataFrame:
    """What may widen a range. None narrows it: knowing less never does."""
    names = [name for name in rows.columns if name.startswith("trait.")]
    traits = rows[names].rename(columns=lambda name: name.removeprefix("trait."))
    traits = traits.assign(other_card=rows.basis != "card", other_generation=rows.basis == "none")
    if phase == "decode":
        traits = traits.assign(**{name: rows[f"share.{name}"] for name in SHARES})
    return traits.astype(float)


def misses_of(rows: pd.DataFrame) -> Floats:
    return np.asarray(np.log(rows.measured_tps / rows.estimated_tps), dtype=np.float64)


def fit_phase(rows: pd.DataFrame, phase: str) -> Constants:
    """Quantile regression for both ends, whose distances share one log-linear scale."""
    named = traits_of(rows, phase)
    traits, misses = named.to_numpy(), misses_of(rows)
    # A source's rows err together, so many of them count for less than as many sources.
    sizes = rows.groupby(["source", "phase"]).row.transform("size").to_numpy()
    weights = sizes**-0.25 / (sizes**-0.25).mean()
    tail = (1 - RANGE_SHARE) / 2

    def cost(values: Floats) -> tuple[float, Floats]:
        total, slopes = SHRINKAGE * values[2:] @ values[2:], 2 * SHRINKAGE * values
        slopes[:2] = 0
        for end, sign in enumerate((-1, 1)):
            reach = np.exp(values[end] + traits @ values[2:])
            beyond = (sign * misses - reach) / SMOOTHING
            total += weights @ (reach + SMOOTHING * np.logaddexp(0, beyond) / tail)
            pull = weights * reach * (1 - expit(beyond) / tail)
            slopes[end] += pull.sum()
            slopes[2:] += traits.T @ pull
        return float(total), slopes

    start = np.array([-2.0, -2.0, *np.full(traits.shape[1], 0.1)])
    n_sources = (named > 0).groupby(rows.source).any().sum()
    most = np.where(n_sources < FEW_SOURCES, MOST_WIDENING_BY_FEW, MOST_WIDENING)
    least = [LEAST_WIDENING.get(name, 1) for name in named]
    bounds = [(-5, 1), (-5, 1), *zip(np.log(least), np.log(most), strict=True)]
    best = minimize(cost, start, jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-12).x
    names = ("below", "above", *named.columns)
    return {f"{phase}.{name}": value for name, value in zip(names, np.exp(best), strict=True)}


def fit(results: pd.DataFrame) -> Constants:
    prompts = results.phase == "prefill"
    return {
        **fit_phase(results[~prompts], "decode"),
        **fit_phase(results[prompts], "prefill"),
        "confidence.high": WIDEST_HIGH_CONFIDENCE,
        "confidence.medium": WIDEST_MEDIUM_CONFIDENCE,
    }


def apply(rows: pd.DataFrame, constants: Constants) -> pd.DataFrame:
    """Adds each row's range and confidence."""
    marked = []
    for is_prompt, part in rows.groupby(rows.phase == "prefill"):
        phase = "prefill" if is_prompt else "decode"
        traits = traits_of(part, phase)
        scale = np.exp(traits @ np.log([constants[f"{phase}.{name}"] for name in traits.columns]))
        below, above = (scale * constants[f"{phase}.{end}"] for end in ("below", "above"))
        ratio = np.exp(below + above)
        low = (ratio > constants["confidence.medium"]) | (part.basis == "none") | (part.doubt == 1)
        high = (ratio <= constants["confidence.high"]) & (part.basis == "card")
        marked.append(
            part.assign(
                low_tps=part.estimated_tps * np.exp(-below),
                high_tps=np.minimum(part.estimated_tps * np.exp(above), 1 / part.floor_s),
                confidence=np.select([low, high], ["low", "high"], "medium"),
            )
        )
    return pd.concat(marked).sort_index()


def pairs_of(rows: pd.DataFrame) -> pd.DataFrame:
    """Every two builds that ran one model in one way, with the lead of the one called faster.

    The lead is over the root of their spreads, since what widens both ranges is largely shared.
    """
    rows = rows.assign(
        depth_class=np.round(np.log2(1 + rows.depth / 4096)),
        vendor=rows.lineage.str.split("-").str[0],
        spread=np.log(rows.high_tps / rows.low_tps) / 2,
    )
    rows = rows.assign(crowd=rows.groupby(SETTING).row.transform("size"))
    own = ["card", "gpus", "vendor", "backend", "estimated_tps", "measured_tps", "spread"]
    pairs = rows[[*SETTING, *own, "fold", "crowd"]].merge(
        rows[[*SETTING, *own, "fold"]], on=SETTING
    )
    differ = (pairs.card_x != pairs.card_y) | (pairs.gpus_x != pairs.gpus_y)
    pairs = pairs[differ & (pairs.estimated_tps_x > pairs.estimated_tps_y)]
    akin = (pairs.vendor_x == pairs.vendor_y) & (pairs.backend_x == pairs.backend_y)
    return pairs.assign(
        lead=np.log(pairs.estimated_tps_x / pairs.estimated_tps_y)
        / np.hypot(pairs.spread_x, pairs.spread_y) ** 0.5,
        slope="odds." + pairs.phase + np.where(akin, ".akin", ".apart"),
        won=pairs.measured_tps_x > pairs.measured_tps_y,
        weight=1 / pairs.crowd,  # or one scoreboard's thousands of pairs would decide all
    )


def fit_odds(pairs: pd.DataFrame) -> Constants:
    """The log odds that a lead is worth. Builds that are akin share more of their error."""
    constants = {"odds.exponent": LEAD_EXPONENT}
    for name, like in pairs.groupby("slope"):
        leads = np.where(like.won, 1, -1) * like.lead.to_numpy() ** LEAD_EXPONENT
        best = minimize_scalar(
            lambda slope, x, weights: weights @ np.logaddexp(0, -slope * x),
            args=(leads, like.weight.to_numpy()),
            bounds=(0.1, 20),
        )
        constants[str(name)] = float(best.x)
    return constants


def chances_of(pairs: pd.DataFrame, constants: Constants) -> Floats:
    log_odds = pairs.slope.map(constants) * pairs.lead ** constants["odds.exponent"]
    return np.asarray(expit(log_odds), dtype=np.float64)
