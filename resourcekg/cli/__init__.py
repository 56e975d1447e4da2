"""The command line. Nothing heavy is imported until a command runs."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from resourcekg.cli import (
    assist,
    cases,
    concepts,
    course_files,
    courses,
    demo,
    evaluate,
    graph,
    hand_in,
    imports,
    keywords,
    model,
    pack,
    predict,
    recommend,
    review,
    score,
    serve,
    shortcut,
    spread,
    students,
    workspace,
)
from resourcekg.cli.session import Refusal, language, prepare_streams, shared_options
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language

COMMANDS = (
    demo.demo,
    score.score,
    score.files,
    courses.courses,
    courses.outline,
    review.entries,
    review.review,
    cases.cases,
    assist.assist,
    hand_in.matrix,
    hand_in.design,
    hand_in.slides,
    hand_in.report,
    pack.pack,
    keywords.keywords,
    imports.import_table,
    imports.imports,
    graph.export_knowledge,
    concepts.concepts,
    graph.graph,
    recommend.recommend,
    students.progress,
    students.profile,
    students.path,
    students.history,
    students.mark,
    students.ask,
    serve.serve,
    shortcut.shortcut,
    serve.share,
    serve.links,
    recommend.train,
    recommend.picture,
    evaluate.evaluate,
    predict.classify,
    predict.outcomes,
    spread.spread,
    model.model,
    workspace.settings,
    imports.forget,
    workspace.backup,
    workspace.restore,
)


for _command in course_files.COMMANDS:
    courses.courses.add_command(_command)


class _Program(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        prepare_streams()
        return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Return the names in the order of the job, not of the alphabet."""
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["usage language"] = _language_in(args)
        with _usage_errors(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _usage_errors(ctx):
                return super().invoke(ctx)
        except ResourceKGError as error:
            raise Refusal(error.say(language()), language()) from error


def _language_in(words: list[str]) -> Language:
    """Return the language asked for anywhere on the line, since a usage error may stop click before it."""
    reader = click.Command(None, params=[*shared_options()], add_help_option=False)
    context = reader.make_context(None, list(words), resilient_parsing=True, ignore_unknown_options=True)
    chosen: Language = context.meta.get("lang", "zh")
    return chosen


@contextmanager
def _usage_errors(context: click.Context) -> Iterator[None]:
    """Put click's complaints into one Chinese line. In English they stay as they are."""
    try:
        yield
    except click.UsageError as error:
        if context.meta["usage language"] == "en" or isinstance(error, click.exceptions.NoArgsIsHelpError):
            raise
        command = (error.ctx or context).command_path
        raise Refusal(f"{_in_chinese(error)}用法见 {command} --help。", "zh", error.exit_code) from error


def _in_chinese(error: click.UsageError) -> str:
    match error:
        case click.exceptions.NoSuchCommand():
            return f"没有 {error.command_name} 这条命令。{_guesses(error.possibilities)}"
        case click.NoSuchOption():
            return f"没有 {error.option_name} 这个选项。{_guesses(error.possibilities)}"
        case click.BadOptionUsage():
            return f"选项 {error.option_name} 漏写或多写了取值。"
        case click.MissingParameter(param=click.Parameter() as parameter):
            return f"缺少{_named(parameter)}。"
        case click.BadParameter(param=click.Parameter() as parameter):
            return f"{_named(parameter)} {_expected(parameter.type)}。"
    return "参数的个数不对（含空格的名称请加引号）。"


def _guesses(names: list[str] | None) -> str:
    return f"是否想用 {'、'.join(names)}？" if names else ""


def _named(parameter: click.Parameter) -> str:
    if isinstance(parameter, click.Option):
        return f"选项 {parameter.opts[0]}"
    return f"参数 {parameter.human_readable_name}"


def _expected(kind: object) -> str:
    if isinstance(kind, click.Choice):
        return f"只能是 {'、'.join(kind.choices)} 之一"
    if not isinstance(kind, click.types.IntParamType | click.types.FloatParamType):
        return "的取值无效"
    number = "整数" if isinstance(kind, click.types.IntParamType) else "数字"
    if not isinstance(kind, click.IntRange | click.FloatRange):
        return f"应为{number}"
    limits = []
    if kind.min is not None:
        limits.append(f"大于 {kind.min} " if kind.min_open else f"不小于 {kind.min} ")
    if kind.max is not None:
        limits.append(f"小于 {kind.max} " if kind.max_open else f"不大于 {kind.max} ")
    return f"应为{'且'.join(limits)}的{number}"


@click.group(
    cls=_Program,
    commands=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="resourcekg")
def main() -> None:
    """Curriculum civics (课程思政): score a course, build its knowledge graph, recommend resources."""
    # Libraries load many lasting objects, which Python would search for garbage again and again.
    gc.set_threshold(100_000)


def _share_options(command: click.Command) -> None:
    command.params += shared_options()
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            _share_options(subcommand)


_share_options(main)
