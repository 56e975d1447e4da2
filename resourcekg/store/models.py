"""The folder of trained models."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.store.database import private_folder
from resourcekg.training.checkpoint import Checkpoint

if TYPE_CHECKING:
    from resourcekg.store import Store

FOLDER = "models"
_TRAINED = ".safetensors"
_WITHOUT_STUDENTS = ("classify-", "spread-")


class ModelStore:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._folder = store.folder / FOLDER

    def has(self, name: str) -> bool:
        return self._path(name).exists()

    def save_recommender(self, model: str, checkpoint: Checkpoint) -> None:
        self._write(model, checkpoint)
        self._store.mark_changed()

    def recommender(self, model: str) -> Checkpoint:
        return Checkpoint.read(self._path(model), f"train {model}")

    def keep(self, job: str, checkpoint: Checkpoint) -> None:
        """For a job such as `classify`. The model trained last is the job's default."""
        model = checkpoint.about["model"]
        with self._store.transaction():
            self._write(f"{job}-{model}", checkpoint)
            self._store.put(f"{job} model", model)

    def kept(self, job: str, model: str | None = None) -> Checkpoint:
        if model is None:
            default = self._store.get(f"{job} model") or "model"
            return Checkpoint.read(self._path(f"{job}-{default}"), f"{job} train")
        if not model.replace("-", "").isalnum():
            raise ResourceKGError(
                "",
                Phrase(f"“{model}”不是模型的名称。", f"{model!r} is no model's name."),
                Phrase(
                    f"可用的模型见 `resourcekg {job} train --help`。", f"See `resourcekg {job} train --help`."
                ),
                on_page=Phrase("请另选一个模型。", "Choose another."),
            )
        return Checkpoint.read(self._path(f"{job}-{model}"), f"{job} train --model {model}")

    def drop_learnt_from_students(self) -> None:
        for path in self._learnt_from_students():
            path.unlink(missing_ok=True)

    def drop_naming_others(self, students: Collection[str]) -> None:
        """Deletes the trained models that hold, or may hold, the id of anyone but these students."""
        for path in self._learnt_from_students():
            if path.suffix != _TRAINED:
                continue
            try:
                is_clean = set(Checkpoint.read(path, "train").about.get("students", ())).issubset(students)
            except ResourceKGError:
                is_clean = False
            if not is_clean:
                path.unlink(missing_ok=True)

    def _learnt_from_students(self) -> list[Path]:
        files = (path for path in self._folder.glob("[!.]*") if path.is_file())
        return [path for path in files if not path.name.startswith(_WITHOUT_STUDENTS)]

    def _write(self, name: str, checkpoint: Checkpoint) -> None:
        private_folder(self._folder)
        checkpoint.write(self._path(name))

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}{_TRAINED}"
