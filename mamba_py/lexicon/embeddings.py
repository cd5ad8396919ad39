"""Sentence embeddings through sentence-transformers. Needs the `embeddings` extra."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from mamba_py.errors import FileError, MissingExtraError
from mamba_py.lexicon.vector_cache import Matrix, VectorCache

_PROMPTS = ("STS", "sts", "sts_query", "query")
"""The names that models give to the prompt for comparing two texts of one sort, the best first."""
_BATCH = 64
_TEXTS_PER_SAVE = 2048
_SAMPLED_WEIGHTS = 64


def check_extra() -> None:
    """Without importing it, which takes seconds."""
    if not find_spec("sentence_transformers"):
        raise MissingExtraError("embedding", "embeddings")


class Embedder:
    """`model` is a folder, or the name of a model on Hugging Face."""

    def __init__(self, model: str) -> None:
        self._model = _load(model)
        prompts = self._model.prompts
        names = (*_PROMPTS[:-1], self._model.default_prompt_name, _PROMPTS[-1])
        self._prompt = next(filter(None, map(prompts.get, names)), "")
        self._cache = VectorCache(self._fingerprint())

    def embed(self, texts: Sequence[str]) -> Matrix:
        """A unit vector for each text. Only those that the cache lacks are computed."""
        vectors = self._cache.read(texts)
        missing = sorted(set(texts).difference(vectors), key=lambda text: (len(text), text))
        for start in range(0, len(missing), _TEXTS_PER_SAVE):
            some = missing[start : start + _TEXTS_PER_SAVE]
            computed = self._model.encode(
                some,
                prompt=self._prompt,
                batch_size=_BATCH,
                normalize_embeddings=True,
                show_progress_bar=False,
            )
            vectors |= self._cache.write(some, computed)
        return np.array([vectors[text] for text in texts], np.float32)

    def _fingerprint(self) -> str:
        """It changes with the weights, pooling and prompt, even if the model keeps its name."""
        digest = hashlib.sha256(f"{self._model}{self._prompt}".encode())
        for weights in self._model.parameters():
            flat = weights.detach().flatten()
            digest.update(
                flat[:: 1 + len(flat) // _SAMPLED_WEIGHTS].float().cpu().numpy().tobytes()
            )
        return digest.hexdigest()[:32]


@cache
def load_embedder(model: str) -> Embedder:
    return Embedder(model)


def _load(model: str) -> Any:
    check_extra()
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    # The libraries raise errors of many classes, with no common base.
    try:
        return SentenceTransformer(model)
    except Exception as error:
        what = "folder holds no" if Path(model).is_dir() else "is no folder, nor a Hugging Face"
        raise FileError(
            model,
            f"this {what} model that sentence-transformers can load. It needs config.json and "
            f"safetensors or PyTorch weights; ONNX alone is not read ({error})",
        ) from None
