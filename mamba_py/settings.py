"""Choices and defaults that the library and its shells share. Cheap to import."""

from dataclasses import dataclass
from enum import StrEnum

DEFAULT_TIME_LIMIT = 300.0
"""Seconds that the work on one pair may take, once it is read."""
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
AUTOMATIC_MODEL = "<automatic>"
"""Stands for whichever of those two suits the languages of the files."""

TABLE_ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".parquet", ".json", ".jsonl", ".ndjson")
DATABASE_ENDINGS = (".sql", ".ddl", ".sqlite", ".sqlite3", ".db")


def is_table_name(name: str) -> bool:
    """Whether a file with this name is one of the tables of a folder that is read as a database."""
    name = name.lower().removesuffix(".gz")
    is_aside = name.startswith((".", "~$")) or name.endswith(".sssom.tsv")
    return name.endswith(TABLE_ENDINGS) and not is_aside


class SolverName(StrEnum):
    CBC = "cbc"
    HIGHS = "highs"


class Matcher(StrEnum):
    MAMBA = "mamba"
    TERM = "term"
    TOKEN_PATH = "token-path"
    WORDNET = "wordnet"
    VALUES = "values"


class Only(StrEnum):
    CLASSES = "classes"
    PROPERTIES = "properties"


@dataclass(frozen=True)
class ReadOptions:
    """How an ontology is read."""

    label_properties: tuple[str, ...] = ()
    """IRIs of further properties whose values are labels."""
    fetch_imports: bool = False
    """Download JSON-LD contexts, and the imports that no local file provides."""
    local_imports: bool = True
    """Look for imports and contexts in other local files. False for content from a stranger."""
