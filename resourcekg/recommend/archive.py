"""A fitted recommender as one file of arrays and a JSON outline, with no pickle."""

import json
import sys
import zipfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.saving import replacing

FORMAT = 4
_REFIT = Phrase("请删除该文件后重试。", "Delete it and run again.")


def write(value: object, path: Path) -> None:
    """Only its owner may read the file, since it holds what students did."""
    arrays: dict[str, Any] = {}
    outline = json.dumps({"format": FORMAT, "value": _outline(value, arrays)}, ensure_ascii=False)
    with replacing(path) as draft:
        draft.touch(0o600)
        with draft.open("wb") as file:
            np.savez(file, outline=np.frombuffer(outline.encode(), np.uint8), **arrays)


def read(path: Path) -> Any:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            outline = json.loads(arrays["outline"].tobytes())
            if outline["format"] != FORMAT:
                raise ResourceKGError(
                    path, Phrase("这个模型是其他版本生成的。", "another version fitted this model."), _REFIT
                )
            return _restore(outline["value"], arrays)
    except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as error:
        raise ResourceKGError(
            path, Phrase("无法读取已保存的推荐模型。", "the fitted model cannot be read."), _REFIT
        ) from error


def _outline(value: Any, arrays: dict[str, Any]) -> dict[str, Any]:
    if isinstance(value, np.ndarray):
        name = str(len(arrays))
        arrays[name] = value
        return {"array": name}
    if isinstance(value, csr_array):
        parts = [_outline(part, arrays) for part in (value.data, value.indices, value.indptr)]
        return {"sparse": parts, "shape": [int(size) for size in value.shape]}
    if is_dataclass(value):
        members = {field.name: _outline(getattr(value, field.name), arrays) for field in fields(value)}
        return {"module": type(value).__module__, "class": type(value).__name__, "fields": members}
    return {"plain": dict(value) if isinstance(value, Mapping) else value}


def _restore(outline: dict[str, Any], arrays: Mapping[str, Any]) -> Any:
    if "array" in outline:
        return arrays[outline["array"]]
    if "sparse" in outline:
        return csr_array(tuple(_restore(part, arrays) for part in outline["sparse"]), tuple(outline["shape"]))
    if "class" in outline:
        members = {name: _restore(member, arrays) for name, member in outline["fields"].items()}
        return _own_dataclass(outline["module"], outline["class"])(**members)
    return outline["plain"]


def _own_dataclass(module: str, name: str) -> type:
    """A file may name only the recommender's own records, so loading one runs no other code."""
    found = vars(sys.modules[module])[name]
    own = ("resourcekg.recommend.", "resourcekg.activity.interest")
    if not (isinstance(found, type) and is_dataclass(found) and found.__module__.startswith(own)):
        raise ValueError(f"{name} is not part of a recommender")
    return found
