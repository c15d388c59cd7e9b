"""wayfit's own CSV files: full precision, names kept as text, and simulated data labelled."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from wayfit.running.files import replacing

SOURCE = "data_source"
SIMULATED = "simulated"

# Columns that hold users' names, which stay text even where they look like numbers.
NAME_COLUMNS = re.compile(
    r"(participant|phase|goal|room|from|to|layout|environment|group|column|cue|option|left_out)(_[ab])?"
)
# Likewise in a table of effects. Elsewhere these could be the parameters of a user's model.
EFFECT_COLUMNS = {"factor", "a", "b", "within"}
# What a spreadsheet would run, however often it is already escaped, so that escaping can be undone.
_FORMULA = r"'*[=+\-@\t\r]"
_PLAIN_NUMBER = r"^'*[+-]?\d+(\.\d+)?$"


def write_result(table: pd.DataFrame, path: str | Path, *, simulated: bool) -> None:
    """Write a table whole or not at all. Simulated data gets a `data_source` column that says so."""
    columns = {str(name): _column(table[name]) for name in table if name != SOURCE}
    if simulated:
        columns[SOURCE] = pa.DictionaryArray.from_arrays(np.zeros(len(table), np.int8), [SIMULATED])
    header = _escape(pa.array(list(columns), pa.string()))
    options = pyarrow.csv.WriteOptions(
        quoting_style=_quoting(*columns.values()), quoting_header=_quoting(header)
    )
    with replacing(path) as draft:
        pyarrow.csv.write_csv(pa.table(list(columns.values()), names=header.to_pylist()), draft, options)


def read_result(path: str | Path) -> pd.DataFrame:
    """Read what `write_result` wrote. An empty name is "", and an empty number is NaN."""
    header = pd.read_csv(path, nrows=0).columns
    names = set(filter(NAME_COLUMNS.fullmatch, header))
    if EFFECT_COLUMNS.issubset(header):
        names |= {*EFFECT_COLUMNS, "within_factor", "note"}
    options = pyarrow.csv.ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()),
        null_values=[""],
        true_values=["true"],
        false_values=["false"],
    )
    parsing = pyarrow.csv.ParseOptions(newlines_in_values=True)
    table = pyarrow.csv.read_csv(path, parse_options=parsing, convert_options=options)
    columns = [
        unescape(column)
        if column.type == pa.string()
        else column.cast(pa.float64())
        if column.type == pa.null()
        else column
        for column in table.columns
    ]
    return pa.table(columns, names=unescape(pa.array(table.column_names)).to_pylist()).to_pandas()


def is_simulated(table: pd.DataFrame) -> bool:
    return SOURCE in table and bool((table[SOURCE] == SIMULATED).any())


def unescape(text: pa.Array) -> pa.Array:
    """Undo the apostrophe that keeps a spreadsheet from running a name such as =1+1."""
    return pc.if_else(_is_formula(text), pc.replace_substring_regex(text, "^'", "", max_replacements=1), text)


def _escape(text: pa.Array) -> pa.Array:
    return pc.if_else(_is_formula(text), pc.replace_substring_regex(text, "(?s)^(.)", r"'\1"), text)


def _is_formula(text: pa.Array) -> pa.Array:
    return pc.and_not(
        pc.match_substring_regex(text, f"^{_FORMULA}"), pc.match_substring_regex(text, _PLAIN_NUMBER)
    )


def _column(values: pd.Series) -> pa.Array:
    if pd.api.types.is_numeric_dtype(values) or pd.api.types.is_bool_dtype(values):
        return pa.array(values, from_pandas=True)
    coded = values.astype("category").cat
    codes = coded.codes.to_numpy()
    names = pa.array([str(name) for name in coded.categories], pa.string())
    return pa.DictionaryArray.from_arrays(codes, _escape(names), mask=codes < 0)


def _quoting(*columns: pa.Array) -> str:
    """Arrow quotes either all text or none, so quote only the files that need it."""
    texts = [column.dictionary if pa.types.is_dictionary(column.type) else column for column in columns]
    special = [pc.match_substring_regex(text, '[",\r\n]') for text in texts if text.type == pa.string()]
    return "needed" if any(pc.any(found).as_py() for found in special) else "none"
