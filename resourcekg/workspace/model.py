"""Getting the language model. It is kept once for the user's account, and serves all her workspaces."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.progress import Progress, no_progress
from resourcekg.scoring.encoder import model_files
from resourcekg.scoring.encoder.mirror import HUB, Source, current_source, store_source
from resourcekg.scoring.encoder.settings import broken_model, check_folder, model_subject
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.outputs import OutputKind

MAX_ARCHIVE_BYTES = model_files.MOST_MODEL_BYTES + model_files.MEGABYTE
_ARCHIVE = OutputKind(
    "model",
    lambda path: False,
    (".zip",),
    (
        Phrase("模型包是一个 .zip 文件。", "a model is written as .zip."),
        Phrase("请修改扩展名。", "Change the ending."),
    ),
)


@dataclass(frozen=True)
class ModelState:
    model: str
    is_here: bool
    folder: str
    """Empty if it is not here."""
    megabytes: int
    """Of its files here, or else of the download. 0 if that is not known."""
    source: str
    """The address that a download would use."""
    also: tuple[str, ...]
    """Other hosts to which that mirror may pass it."""
    is_mirror: bool
    is_from_environment: bool
    """Whether HF_ENDPOINT gives the source, in place of the stored mirror."""


class LanguageModel:
    """`model` is a name on Hugging Face. Without it, methods mean the workspace's model."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def is_here(self, model: str | None = None) -> bool:
        """Return whether scoring needs no download. It is quick, and reads no weights."""
        return _usable_folder(self._name(model)) is not None

    def state(self, model: str | None = None) -> ModelState:
        name = self._name(model)
        folder = _usable_folder(name)
        if folder:
            size = sum(file.stat().st_size for file in model_files.needed_files(folder))
        else:
            size = sum(file.size for file in model_files.PINNED.get(name, ()))
        try:
            source = current_source()
        except ResourceKGError:  # A download says what is wrong with it. An import does without.
            source = Source("HF_ENDPOINT", is_from_environment=True)
        return ModelState(
            model=name,
            is_here=folder is not None,
            folder=str(folder or ""),
            megabytes=model_files.megabytes(size),
            source=source.address,
            also=source.also,
            is_mirror=not source.is_hub,
            is_from_environment=source.is_from_environment,
        )

    def set_mirror(self, address: str | None, also: Iterable[str] = ()) -> None:
        """None goes back to Hugging Face. `also` are other hosts to which the mirror may pass a download."""
        store_source(Source.typed(address or HUB, also))

    def download(self, model: str | None = None, *, progress: Progress = no_progress) -> Path:
        """Return the model's folder. A copy that is here is checked, and downloaded again only if damaged."""
        from resourcekg.scoring.encoder.download import download

        name = self._name(model)
        folder = _usable_folder(name)
        if folder and model_files.is_genuine(name, folder):
            return folder
        folder = Path(name).expanduser()
        if not folder.is_dir():
            folder = download(name, progress)
        check_folder(name, folder)
        return folder

    def export(
        self,
        path: AnyPath,
        model: str | None = None,
        *,
        force: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        from resourcekg.scoring.encoder.archive import write_archive

        name = self._hub_name(model)
        output = self._context.output(path, _ARCHIVE, force=force)
        folder = _usable_folder(name)
        if folder is None:
            raise ResourceKGError(
                name,
                Phrase("本机还没有这个模型。", "it is not on this computer."),
                Phrase("请先运行 resourcekg model download。", "Run `resourcekg model download` first."),
                on_page=Phrase("请先下载。", "Download it first."),
            )
        if not model_files.is_genuine(name, folder):
            raise broken_model(
                name, Phrase("本机的文件与原文件不符。", "its files here are not the genuine ones.")
            )
        with output.writing() as draft:
            write_archive(name, folder, draft, progress)

    def import_archive(
        self, path: AnyPath, model: str | None = None, *, progress: Progress = no_progress
    ) -> Path:
        """Return the model's folder, with the files of an archive that `export` wrote."""
        from resourcekg.scoring.encoder.archive import import_archive

        return import_archive(self._hub_name(model), Path(path), progress)

    def _name(self, model: str | None) -> str:
        return model or self._context.settings.model

    def _hub_name(self, model: str | None) -> str:
        name = self._name(model)
        if Path(name).expanduser().is_dir():
            raise ResourceKGError(
                model_subject(name),
                Phrase(
                    "这个模型是自选的文件夹，不使用模型包。", "this model is a folder, and has no archive."
                ),
                Phrase("请直接复制整个文件夹。", "Copy the folder itself."),
            )
        return name


def _usable_folder(name: str) -> Path | None:
    folder = model_files.find(name)
    try:
        if folder:
            check_folder(name, folder)
    except ResourceKGError:
        return None
    return folder
