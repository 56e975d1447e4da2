"""`resourcekg files`"""

from pathlib import Path

import click

from resourcekg.cli.output import Shown, field_names, output_options, show
from resourcekg.cli.session import language, open_workspace, tell
from resourcekg.language import Phrase

_STATES = {
    "read": Phrase("已读取", "Read"),
    "partly read": Phrase("部分读取", "Partly read"),
    "unread": Phrase("未能读取", "Unread"),
    "passed over": Phrase("已跳过", "Passed over"),
}
_NO_FILES = Phrase(
    "还没有读取过文件。请先运行 score FOLDER。", "No file has been read yet. Run score FOLDER."
)
_NO_PROBLEMS = Phrase("所有文件都已完整读取。", "Every file was read in full.")


@click.command()
@click.option("--course", help="Only this course.")
@click.option("--problems", is_flag=True, help="Only files that were not read in full.")
@output_options
def files(course: str | None, problems: bool, format: str | None, output: Path | None) -> None:
    """List the files that `score` met, and why any was not read."""
    from resourcekg.workspace.files import FileState

    met = open_workspace().files(course=course)
    listed = [file for file in met if not problems or file.state != "read"]
    columns = (
        Shown(Phrase("课程", "Course"), "course"),
        Shown(Phrase("文件", "File"), "path", ratio=2),
        Shown(Phrase("状态", "State"), lambda row: _STATES[row["state"]].say(language())),
        Shown(Phrase("原因与办法", "Cause and remedy"), "problem", ratio=3),
    )
    show(listed, field_names(FileState), columns, format, output)
    if not listed:
        tell(_NO_PROBLEMS if met else _NO_FILES)
