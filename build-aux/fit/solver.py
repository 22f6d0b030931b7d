# SPDX-License-Identifier: GPL-3.0-or-later
"""Fits the effects of effects.py: a robust least squares on log times, under normal priors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from effects import EFFECTS, Effect, noise_of
from numpy.typing import NDArray
from runs import Runs
from scipy import sparse
from scipy.linalg import cho_factor, cho_solve

Floats = NDArray[np.float64]
Labels = NDArray[np.intp]
Mask = NDArray[np.bool_]

DEGREES_OF_FREEDOM = 3.0
ROUNDS = 10
DAMPING = 0.1
SHORTEST_STEP = 1 / 64
LEAST_LOG_FACTOR = 0.004  # smaller effects are dropped


def student_variance(scale: Floats | float, misses: Floats) -> Floats:
    """The variance of the normal that stands in for a Student t at these misses."""
    return (DEGREES_OF_FREEDOM * scale**2 + misses**2) / (DEGREES_OF_FREEDOM + 1)


def solve(
    own: sparse.csr_matrix, shared: sparse.csr_matrix, sources: Labels, targets: Floats
) -> tuple[Floats, Floats]:
    """Least squares for two kinds of unknown, with noise and priors of 1.

    One source's own effects touch no other's rows, so they are noise that its rows share. Whitening
    each source by itself leaves a small dense system.
    """
    covariance = (own @ own.T + sparse.identity(len(targets))).tocsr()
    used = np.unique(shared.indices)
    system = np.column_stack([shared[:, used].toarray(), targets])
    whiteners = []
    for source in np.unique(sources):
        rows = np.flatnonzero(sources == source)
        whitener = np.linalg.inv(np.linalg.cholesky(covariance[rows][:, rows].toarray()))
        system[rows] = whitener @ system[rows]
        whiteners.append((rows, whitener))
    products = system.T @ system
    found = cho_solve(cho_factor(products[:-1, :-1] + np.eye(len(used))), products[:-1, -1])
    misses = system @ np.append(-found, 1)
    for rows, whitener in whiteners:
        misses[rows] = whitener.T @ misses[rows]
    return own.T @ misses, np.bincount(used, found, shared.shape[1]).astype(float)


class Problem:
    """The measured runs, and every effect that they touch."""

    def __init__(self, runs: Runs, effects: Sequence[Effect] = EFFECTS) -> None:
        self.runs = runs
        self._part, self._term = np.nonzero(runs.seconds)
        self._row = runs.parts.observation.to_numpy()[self._part]
        self._seconds: Floats = runs.seconds[self._part, self._term]
        self._measured: Floats = -np.log(runs.rows.measured_tps.to_numpy(dtype=float))
        self._noise: Floats = noise_of(runs.rows)
        self.parameters: list[tuple[Effect, tuple[str, ...]]] = []
        self._design = sparse.hstack([self._columns(effect) for effect in effects]).tocsr()
        self._spreads: Floats = np.array([effect.spread for effect, _ in self.parameters])
        self._nuisance: Mask = np.array([effect.is_nuisance for effect, _ in self.parameters])
        self._own: Mask = np.array([effect.keys[0] == "source" for effect, _ in self.parameters])
        self._sources: Labels = runs.rows.source.factorize()[0]
        self._is_prompt: Mask = (runs.rows.phase == "prefill").to_numpy()

    def _slopes(self, shares: Floats) -> sparse.csr_matrix:
        return sparse.csr_matrix((shares, (self._row, np.arange(len(shares))))) @ self._design

    def _columns(self, effect: Effect) -> sparse.csr_matrix:
        parts = self.runs.parts
        keys = parts[list(effect.keys)]
        codes, values = pd.MultiIndex.from_frame(keys).factorize()
        amounts = parts[effect.per].to_numpy() if effect.per else np.ones(len(parts))
        applies = (keys != "").all(axis=1).to_numpy() & (amounts != 0)
        if effect.where:
            applies &= parts.eval(effect.where).to_numpy()
        in_effect = np.isin(self._term, [self.runs.terms.index(term) for term in effect.terms])
        entries = np.flatnonzero(in_effect & applies[self._part])
        used, columns = np.unique(codes[self._part[entries]], return_inverse=True)
        self.parameters += [(effect, tuple(values[code])) for code in used]
        return sparse.csr_matrix(
            (effect.spread * amounts[self._part[entries]], (entries, columns)),
            shape=(len(self._row), len(used)),
        )

    def _times(self, weights: Floats) -> tuple[Floats, Floats]:
        entries = self._seconds * np.exp(self._design @ weights)
        return entries, np.bincount(self._row, entries, len(self._measured)).astype(float)

    def _cost(self, weights: Floats, trust: Floats, prior: Floats) -> float:
        misses = self._measured - np.log(self._times(weights)[1])
        return float(trust @ misses**2 + (weights**2 / prior).sum())

    def _improve(self, weights: Floats, training: Mask, noise: Floats) -> Floats:
        """One damped Gauss-Newton step, with each Student t taken as a normal."""
        entries, totals = self._times(weights)
        misses = self._measured - np.log(totals)
        trust = training / student_variance(noise, misses)
        prior = np.where(self._nuisance, student_variance(1, weights), 1)
        slopes = self._slopes(entries / totals[self._row])

        # A small term grows faster than its slope says, so a large miss would throw it far past
        # the mark. Its curvature holds it back.
        pull = trust * np.abs(misses)
        curvature = self._spreads * (abs(slopes).T @ pull) - slopes.power(2).T @ pull
        stiffness = 1 / prior + DAMPING * np.maximum(curvature, 0)
        centre = weights * (1 - 1 / (prior * stiffness))
        scaled = (sparse.diags(trust**0.5) @ slopes @ sparse.diags(stiffness**-0.5)).tocsr()
        targets = trust**0.5 * (misses + slopes @ (weights - centre))
        found = np.zeros(len(weights))
        # No effect reaches both generation and prompts, so each is solved apart.
        for is_prompt in np.unique(self._is_prompt[training]):
            rows = training & (self._is_prompt == is_prompt)
            block = scaled[rows]
            own, shared = solve(
                block[:, self._own], block[:, ~self._own], self._sources[rows], targets[rows]
            )
            found[self._own] += own
            found[~self._own] += shared
        change: Floats = centre + found * stiffness**-0.5 - weights

        cost = self._cost(weights, trust, prior)
        length = 1.0
        while length > SHORTEST_STEP and self._cost(weights + length * change, trust, prior) > cost:
            length /= 2
        return weights + length * change

    def fit(self, training: Mask) -> Floats:
        """Each effect, in units of its spread."""
        weights = np.zeros(len(self.parameters))
        for step in range(ROUNDS):
            # Wide at first, so that the poor starting point does not make outliers of every row.
            weights = self._improve(weights, training, self._noise * (1 + 8 * 0.5**step))
        return weights

    def shipped(self, weights: Floats) -> Floats:
        small = np.abs(weights * self._spreads) < LEAST_LOG_FACTOR
        return np.where(self._nuisance | small, 0, weights)

    def predict(self, weights: Floats) -> pd.DataFrame:
        """What the engine would say of each row: its speed, and each limit's share of its time."""
        entries, totals = self._times(self.shipped(weights))
        limits = np.array(self.runs.limits)[self._term]
        table = {
            f"share.{limit}": np.bincount(self._row, entries * (limits == limit), len(totals))
            / totals
            for limit in sorted(set(self.runs.limits))
        }
        floors = self.runs.rows.floor_s.to_numpy(dtype=float)
        return self.runs.rows.assign(estimated_tps=1 / np.maximum(totals, floors), **table)

    def tabulate(self, weights: Floats) -> pd.DataFrame:
        """The engine's table: a row for each effect."""
        table = []
        for (effect, values), weight in zip(self.parameters, self.shipped(weights), strict=True):
            named = dict(zip(effect.keys, values, strict=True))
            if weight != 0:
                owner = (effect.keys[0], values[0], named.get("fit", ""), named.get("backend", ""))
                table.append((*owner, ";".join(effect.terms), np.exp(weight * effect.spread)))
        columns = ["scope", "key", "fit", "backend", "terms", "factor"]
        return pd.DataFrame(sorted(table), columns=columns)
