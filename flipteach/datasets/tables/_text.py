"""From a file to its text."""

import gzip
import re
import zlib
from pathlib import Path

import chardet

# A table has too few words to tell one code page from another, so only one is listed.
_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
]
# How the files begin that people mistake for CSV.
_OTHER_FORMATS = {
    "a workbook or a zip archive": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "compressed with gzip": rb"\x1f\x8b",
    "compressed with bzip2, xz or Zstandard": rb"BZh\d1AY|\xfd7zXZ|\(\xb5/\xfd",
    "a Parquet or Feather file": rb"PAR1\x15|ARROW1\0",
    "a NumPy array or a pickle": rb"\x93NUMPY|\x80[\x02-\x05]",
    "a file of SPSS, Stata or MATLAB": rb"\$FL[23]|<stata_dta>|MATLAB \d\.\d MAT",
    "an ARFF file": rb"(?i)(?:\s*+%.*+)*+\s*+@relation\s",
    "JSON": rb'[\s\[]*\{\s*"',
    "HTML or XML": rb"(?i)\s*<(?:\?xml|!doctype|html|table)",
}


def read_text(path: Path, encoding: str | None) -> str:
    """Return the text of a file, or of the one in a ``.gz``, with plain line ends."""
    content = path.read_bytes()
    try:
        content = gzip.decompress(content) if path.suffix == ".gz" else content
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"this is not a whole gzip file ({error}).") from None
    for kind, beginning in _OTHER_FORMATS.items():
        if re.match(beginning, content):
            raise ValueError(f"this is {kind}. Save the table in it as plain CSV.")
    # To the last byte, since the only accent may stand in the last row.
    found = chardet.detect(
        content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1
    )
    advice = "Save it as UTF-8 CSV, or give --encoding."
    if not (chosen := encoding or found["encoding"]):
        raise ValueError(f"this is not text. {advice}")
    try:
        text = content.decode(chosen)
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"{chosen} does not fit: {error}. {advice}") from None
    if "\0" in text:
        raise ValueError(f"this is not text in {chosen}. {advice}")
    return re.sub(r"\r*\n|\r", "\n", re.sub("[\ufeff\u200b\x1a]", "", text))
