"""Sentence embeddings from a model in ONNX format. Needs the `embeddings` extra."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mamba_py.errors import FileError, MissingExtraError

_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_MAX_TOKENS = 64
_BATCH = 128


class Embedder:
    """`model` is a folder, or the name of a model on Hugging Face."""

    def __init__(self, model: str) -> None:
        try:
            import huggingface_hub  # noqa: F401
            import onnxruntime
            import tokenizers  # noqa: F401
        except ImportError:
            raise MissingExtraError("embedding", "embeddings") from None
        network, vocabulary = _files(model)
        # Neither library has an exception class of its own to catch.
        try:
            self._tokenizer = _unpadded_tokenizer(vocabulary)
            self._session = onnxruntime.InferenceSession(
                network, providers=["CPUExecutionProvider"]
            )
        except Exception as error:
            raise FileError(model, f"this is no usable ONNX model: {error}") from None

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text: the mean over its tokens."""
        encodings = self._tokenizer.encode_batch(list(texts))
        encoded = [encoding.ids[:_MAX_TOKENS] for encoding in encodings]
        lengths = np.array([len(ids) for ids in encoded])
        wanted = {given.name for given in self._session.get_inputs()}
        vectors: dict[int, NDArray[np.float32]] = {}
        # Texts of one length need no padding.
        for length in set(lengths.tolist()):
            alike = np.flatnonzero(lengths == length).tolist()
            for batch in (alike[at : at + _BATCH] for at in range(0, len(alike), _BATCH)):
                ids = np.array([encoded[row] for row in batch], np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": ids * 0 + 1,
                    "token_type_ids": ids * 0,
                }
                output = self._session.run(None, {name: inputs[name] for name in wanted})[0]
                vectors.update(
                    zip(batch, output.mean(axis=1) if output.ndim == 3 else output, strict=True)
                )
        matrix = np.array([vectors[row] for row in range(len(texts))], np.float32)
        unit: NDArray[np.float32] = matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)
        return unit


@cache
def load_embedder(model: str) -> Embedder:
    return Embedder(model)


def _unpadded_tokenizer(file: Path) -> Any:
    """transformers holds tokenizers below version 1, which has another interface."""
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(file))
    if hasattr(tokenizer, "compile"):
        tokenizer.padding = None
        return tokenizer.compile()
    tokenizer.no_padding()
    return tokenizer


def _files(model: str) -> tuple[Path, Path]:
    if Path(model).is_dir():
        for name in _MODEL_FILES:
            if Path(model, name).is_file():
                return Path(model, name), Path(model, "tokenizer.json")
        raise FileError(model, f"this folder has no {' or '.join(_MODEL_FILES)}")

    from huggingface_hub import hf_hub_download

    try:
        network, vocabulary = (
            hf_hub_download(model, f) for f in (_MODEL_FILES[0], "tokenizer.json")
        )
    except Exception as error:
        raise FileError(
            model,
            f"this is no folder, and {_MODEL_FILES[0]} and tokenizer.json could not be fetched "
            f"from a Hugging Face model of that name ({type(error).__name__})",
        ) from None
    return Path(network), Path(vocabulary)
