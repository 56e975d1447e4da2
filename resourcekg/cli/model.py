"""`resourcekg model`"""

from pathlib import Path

import click

from resourcekg.cli.output import Shown, field_names, output_options, show
from resourcekg.cli.session import PATH, force_option, language, misuse, open_workspace, progress_bars, tell
from resourcekg.language import Phrase

_READY = Phrase("语言模型已就绪：{folder}", "The language model is ready in {folder}")
_WRITTEN = Phrase(
    "已写入 {path}。同事可在“语言模型”页或用 resourcekg model import 导入。",
    "Wrote {path}. A colleague adds it on the Language model page, or with `resourcekg model import`.",
)
_SOURCE = Phrase("模型从 {source} 下载。", "Models are downloaded from {source}.")
_ALSO = Phrase("允许转到：{hosts}", "It may pass them on to: {hosts}")
_OVERRULED = Phrase(
    "这个地址来自 HF_ENDPOINT，它优先于保存的镜像。",
    "That is HF_ENDPOINT, which goes before the stored mirror.",
)
_ONE_OR_OTHER = Phrase(
    "--also 要与镜像地址同用，--clear 要单独使用。", "--also goes with an address, and --clear goes alone."
)
_HERE = Phrase("已就绪", "ready")
_MISSING = Phrase("尚未下载", "missing")

_model_option = click.option("--model", "name", help="A name on Hugging Face.  [default: the workspace's]")


@click.group()
def model() -> None:
    """Get the language model: from Hugging Face, a mirror or a colleague."""


@model.command("show")
@_model_option
@output_options
def show_model(name: str | None, format: str | None, output: Path | None) -> None:
    """Show whether the model is on this computer, and where it would come from."""
    from resourcekg import ModelState

    columns = (
        Shown(Phrase("模型", "Model"), "model", ratio=2),
        Shown(Phrase("状态", "State"), lambda row: (_HERE if row["is_here"] else _MISSING).say(language())),
        Shown(Phrase("大小（MB）", "MB"), "megabytes"),
        Shown(Phrase("位置", "Folder"), "folder", ratio=3),
        Shown(Phrase("下载来源", "Source"), "source", ratio=2),
    )
    show([open_workspace().model.state(name)], field_names(ModelState), columns, format, output)


@model.command()
@click.argument("address", required=False)
@click.option(
    "--also", multiple=True, metavar="HOST", help="Let it pass downloads to this host; may be repeated."
)
@click.option("--clear", is_flag=True, help="Go back to Hugging Face.")
def mirror(address: str | None, also: tuple[str, ...], clear: bool) -> None:
    """Name the mirror that your account downloads from, or show it."""
    if (address and clear) or (also and not address):
        raise misuse(_ONE_OR_OTHER)
    language_model = open_workspace().model
    if address or clear:
        language_model.set_mirror(address, also)
    state = language_model.state()
    tell(_SOURCE, source=state.source)
    if state.also:
        tell(_ALSO, hosts=" ".join(state.also))
    if state.is_from_environment:
        tell(_OVERRULED)


@model.command()
@_model_option
def download(name: str | None) -> None:
    """Download the model now, go on with a download that was cut off, or mend a damaged copy."""
    with progress_bars() as progress:
        folder = open_workspace().model.download(name, progress=progress)
    tell(_READY, folder=folder)


@model.command()
@click.argument("file", type=PATH)
@_model_option
@force_option
def export(file: Path, name: str | None, force: bool) -> None:
    """Write the model as one .zip, for a colleague who cannot download it."""
    with progress_bars() as progress:
        open_workspace().model.export(file, name, force=force, progress=progress)
    tell(_WRITTEN, path=file)


@model.command("import")
@click.argument("file", type=PATH)
@_model_option
def import_model(file: Path, name: str | None) -> None:
    """Take the model from a colleague's .zip. It needs no network."""
    with progress_bars() as progress:
        folder = open_workspace().model.import_archive(file, name, progress=progress)
    tell(_READY, folder=folder)
