# SPDX-License-Identifier: GPL-3.0-or-later
"""The measurements as the engine sees them: what print-terms.c prints."""

import io
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# The years in which these builds of llama.cpp were measured, to date the sources that name one.
YEAR_OF_BUILD = {7941: 2026.1, 9234: 2026.4, 10107: 2026.6}
OLDEST_AGE_YEARS = 1.5  # older runs belong to an era of their own


@dataclass(frozen=True)
class Runs:
    rows: pd.DataFrame  # one for each measured speed
    parts: pd.DataFrame  # one for each kind of card in its build; `observation` is its row
    seconds: NDArray[np.float64]  # of each part and term, on ideal hardware
    terms: list[str]
    limits: list[str]  # what each term counts toward


def ages_of(parts: pd.DataFrame) -> pd.Series:
    """Years before the median source's runs; 0 where the date is unknown."""
    dated = parts.date.str.extract(r"^(20\d\d)(?:-(\d\d))?").astype(float)
    year, month = dated[0], dated[1]
    build = parts.date.str.extract(r"\bb(\d{4,5})$")[0].astype(float)
    by_build = np.interp(build, list(YEAR_OF_BUILD), list(YEAR_OF_BUILD.values()))
    years = (year + (month.fillna(6.5) - 0.5) / 12).fillna(pd.Series(by_build, parts.index))
    now = years.groupby(parts.source).median().median()
    return (now - years).clip(upper=OLDEST_AGE_YEARS).fillna(0)


def parse(printed: bytes) -> Runs:
    table = pd.read_csv(
        io.BytesIO(printed), keep_default_na=False, na_values=["nan", "-nan"], dtype={"date": str}
    )
    columns = [name for name in table.columns if name.startswith("term.")]
    parts = table.drop(columns=columns)
    parts = parts.assign(
        observation=parts.groupby(["row", "phase"], sort=False).ngroup(),
        fits=parts.fits == 1,
        era=parts.engine.where(parts.engine == "llamafile", "2024").where(parts.kind == "old", ""),
        harness=parts.method.where(parts.method != "llama-bench", ""),
        age=ages_of(parts).where(parts.kind != "old", 0),
    )
    rows = parts.drop_duplicates("observation").reset_index(drop=True)
    return Runs(
        rows=rows.assign(floor_s=parts.groupby("observation").floor_s.sum()),
        parts=parts,
        seconds=table[columns].to_numpy(dtype=float),
        terms=[name.split(".")[2] for name in columns],
        limits=[name.split(".")[1].lower() for name in columns],
    )


def read(root: Path) -> Runs:
    """Builds the printer, which holds the catalogue as it now stands, and runs it."""
    printer = "build-aux/fit/print-terms"
    subprocess.run(["ninja", "--quiet", "-C", root / "build", printer], check=True)
    printed = subprocess.run([root / "build" / printer], check=True, stdout=subprocess.PIPE)
    return parse(printed.stdout)
