"""What every command shares: the workspace, the language, messages and progress bars."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeVar

import click

from resourcekg import Run
from resourcekg.language import Language, Phrase
from resourcekg.progress import Progress

if TYPE_CHECKING:
    from resourcekg import Roster, Settings, Workspace

Function = TypeVar("Function", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
KEPT = Phrase("已保存 {model} 模型，之后默认使用它。", "Kept {model}, which is now the default.")
_ERROR = Phrase("错误：{message}", "Error: {message}")
_STARTED = Phrase("已新建工作区：{folder}", "Started a new workspace in {folder}")
_ELSEWHERE = Phrase(
    "您已有工作区，可用 --workspace 指定：\n  {folders}",
    "You already have a workspace, which --workspace selects:\n  {folders}",
)
_START_ANOTHER = Phrase("仍要在 {folder} 另建一个吗？", "Start another in {folder}?")
_MOST_NAMED = 5
_STORING = ("score", "import", "pack import", "serve", "demo")
_STAGES = {
    "reading": Phrase("读取文件", "Reading files"),
    "ocr": Phrase("文字识别（页）", "Recognising pages"),
    "download": Phrase("下载语言模型（MB）", "Downloading the language model (MB)"),
    "copying": Phrase("复制语言模型（MB）", "Copying the language model (MB)"),
    "library": Phrase("准备词库（仅首次）", "Preparing the library (once)"),
    "encoding": Phrase("计算语义向量", "Encoding passages"),
    "shortlisting": Phrase("初选段落", "Shortlisting passages"),
    "proposing": Phrase("整理建议", "Proposing"),
    "asking": Phrase("询问对话模型", "Asking the chat model"),
    "training": Phrase("训练", "Training"),
    "scoring": Phrase("段落评分", "Scoring passages"),
}


class Refusal(click.ClickException):
    """Click's own would begin with an English word."""

    def __init__(self, message: str, language: Language, exit_code: int = 1) -> None:
        super().__init__(message)
        self._language = language
        self.exit_code = exit_code  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(_ERROR.say(self._language, message=self.message), file, err=True)


def prepare_streams() -> None:
    """Makes the standard streams take any text, which Windows would redirect in the local code page."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # pythonw has none.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        # A Windows console takes UTF-8 already, and NUL passes for a terminal.
        if isinstance(stream, io.TextIOWrapper) and (sys.platform == "win32" or not stream.isatty()):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def misuse(phrase: Phrase) -> Refusal:
    """Return the error for options that do not go together. Its exit status is 2, as for click's own."""
    return Refusal(phrase.say(language()), language(), exit_code=2)


def options(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Return several options as one decorator."""

    def apply(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None:
        context.meta[str(option.name)] = value


def shared_options() -> list[click.Option]:
    """Return the options that are taken before or after any command."""
    return [
        click.Option(
            ["--workspace"],
            type=PATH,
            metavar="DIR",
            expose_value=False,
            callback=_remember,
            help="The folder with your data.  [default: RESOURCEKG_WORKSPACE, else ./.resourcekg]",
        ),
        click.Option(
            ["--lang"],
            type=click.Choice(["zh", "en"], case_sensitive=False),
            expose_value=False,
            is_eager=True,
            callback=_remember,
            help="The language of tables and messages.  [default: zh]",
        ),
    ]


def language() -> Language:
    chosen: Language = click.get_current_context().meta.get("lang", "zh")
    return chosen


def command_name() -> str:
    """Return the running command without the program's name, such as "graph export"."""
    context = click.get_current_context()
    names: list[str] = []
    while context.parent:
        names.insert(0, str(context.command.name))
        context = context.parent
    return " ".join(names)


def open_workspace(default: str | None = None) -> "Workspace":
    context = click.get_current_context()
    if "opened" not in context.meta:
        context.meta["opened"] = context.with_resource(_workspace(workspace_folder() or default))
    return context.meta["opened"]


@contextmanager
def _workspace(given: Path | str | None) -> Iterator["Workspace"]:
    """Yield the workspace, having told the user if it is a new one."""
    from resourcekg import Workspace
    from resourcekg.workspace import places

    folder = places.chosen_folder(given)
    command = command_name()
    is_new = not places.is_workspace(folder)
    # Other commands store nothing as a rule, and should leave no hidden folder behind.
    is_provisional = folder == places.DEFAULT and not folder.exists() and command not in _STORING
    if is_new and command == "import":
        _ask_before_starting(folder)
    with Workspace(folder, language=language()) as workspace:
        if not is_new and command == "import" and workspace.is_unused():
            _ask_before_starting(folder)
            is_new = True
        if is_new and not is_provisional:
            tell(_STARTED, folder=folder.resolve())
        if command != "demo" and not is_provisional:
            places.remember(folder)
        try:
            yield workspace
        finally:
            if is_provisional:
                is_unused = workspace.is_unused()
                workspace.close()
                if not (is_unused and places.discard(folder)):
                    tell(_STARTED, folder=folder.resolve())
                    places.remember(folder)


def _ask_before_starting(folder: Path) -> None:
    from resourcekg.workspace.places import remembered

    others = [other for other in remembered() if other != folder.resolve()]
    if others and at_terminal():
        tell(_ELSEWHERE, folders="\n  ".join(map(str, others[:_MOST_NAMED])))
        click.confirm(_START_ANOTHER.say(language(), folder=folder.resolve()), abort=True, err=True)


def at_terminal() -> bool:
    return sys.stdin.isatty()


def workspace_folder() -> Path | None:
    return click.get_current_context().meta.get("workspace")


course_option = click.option("--course", help="Only this course.")
force_option = click.option(
    "--force", is_flag=True, help="Replace a file that resourcekg did not write, or that was edited since."
)
dates_option = click.option(
    "--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 7/09/2025."
)
roster_option = click.option(
    "--roster",
    type=PATH,
    metavar="FILE",
    envvar="RESOURCEKG_ROSTER",
    expose_value=False,
    callback=_remember,
    help="A class list, to look students up and show them by name. It is not stored.",
)


def training_options(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command with --seed, --epochs and --device, which it gets as one `run`."""

    @click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True)
    @click.option("--epochs", type=click.IntRange(min=1), help="At most so many; it stops early by itself.")
    @click.option("--device", help="auto, cpu, cuda or cuda:N.  [default: auto]")
    @wraps(command)
    def with_run(seed: int, epochs: int | None, device: str | None, **others: object) -> None:
        with progress_bars() as progress:
            command(run=Run(seed, device or open_workspace().settings.device, epochs, progress), **others)

    return with_run


def roster() -> "Roster | None":
    meta = click.get_current_context().meta
    if "roster" in meta and "names" not in meta:
        meta["names"] = open_workspace().roster(meta["roster"])
    return meta.get("names")


def student_named(typed: str) -> str:
    names = roster()
    return names.student(typed) if names else typed


def settings_with(workspace: "Workspace", given: dict[str, Any]) -> "Settings":
    """Return the workspace's settings under the options given for this run."""
    return replace(workspace.settings, **{name: value for name, value in given.items() if value is not None})


def end_progress() -> None:
    """Bars would draw over what is printed next."""
    if bars := click.get_current_context().meta.pop("bars", None):
        bars.stop()


def tell(phrase: Phrase, **values: object) -> None:
    end_progress()
    click.echo(phrase.say(language(), **values), err=True)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    tasks: dict[str, progress.TaskID] = {}
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bars:

        def update(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(_STAGES.get(stage, Phrase(stage, stage)).say(language()))
            bars.update(tasks[stage], completed=done, total=total)

        click.get_current_context().meta["bars"] = bars
        yield update
