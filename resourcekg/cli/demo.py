"""`resourcekg demo`"""

import os
from typing import Any

import click

from resourcekg.bundled import CORPORA
from resourcekg.cli.evaluate import show_evaluations
from resourcekg.cli.recommend import show_lists
from resourcekg.cli.score import run_scoring, scoring_options, show_findings
from resourcekg.cli.session import force_option, open_workspace, settings_with, tell
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

FOLDER = "resourcekg-demo"
COURSE = "ancient-literature"
STUDENT = "00101"
_SCORING = Phrase(
    "\n1. 为示例课程评分（列出把握最高的十条）", "\n1. Scoring the sample course (the ten best rows)"
)
_GRAPH = Phrase(
    "\n2. 知识图谱：{nodes} 个节点、{edges} 条关系，已导出到 {path}",
    "\n2. The graph: {nodes} nodes and {edges} edges, written to {path}",
)
_LIST = Phrase(
    "\n3. 为合成班级的学生 {student} 推荐资源", "\n3. A list for student {student} of the synthetic class"
)
_MEASURES = Phrase(
    "\n4. 推荐效果（合成数据，仅作演示）", "\n4. Measures (on synthetic activity, for show only)"
)
_BELOW_CHANCE = Phrase(
    "AUC 低于 0.5 不是出错：全班按课程进度学习，留作测试的是学期最后几课，此前几乎没有人打开过。\n"
    "只看同学记录的模型（popularity、user-cf、collaborative）因此把它们排在最后；hybrid 还参考课程顺序。",
    "An AUC under 0.5 is no fault: the class moves in step, and the test hides the term's last lessons,\n"
    "which hardly anyone had opened. Models that read only classmates' activity (popularity, user-cf,\n"
    "collaborative) therefore rank them last; the hybrid also reads the outline.",
)
_NEXT = Phrase(
    "\n接着可以试试：\n  resourcekg --workspace {folder} recommend {student} --query 爱国\n  resourcekg score 你的课程文件夹",
    "\nTry next:\n  resourcekg --workspace {folder} recommend {student} --query 爱国\n  resourcekg score YOUR-COURSE-FOLDER",
)


@click.command()
@scoring_options
@force_option
def demo(force: bool, **given: Any) -> None:
    """Run the whole job on the sample course.

    It works in ./resourcekg-demo unless you name a workspace, so that it stays apart from your own data.
    """
    workspace = open_workspace(default=os.environ.get("RESOURCEKG_WORKSPACE") or FOLDER)
    if not workspace.is_empty() and COURSE not in workspace.courses():
        raise ResourceKGError(
            workspace.folder,
            Phrase("这里存有您自己的数据。", "it holds your own data."),
            Phrase("请用 --workspace 给演示另选一个文件夹。", "Give the demo another --workspace."),
        )
    tell(_SCORING)
    run = run_scoring(workspace, [CORPORA / COURSE], COURSE, settings_with(workspace, given))
    show_findings(workspace.findings(run, top=10), None, None)
    for kind in ("students", "events", "friends", "relations", "scores"):
        workspace.import_table(kind, CORPORA / "class" / f"{kind}.csv")
    path = workspace.folder / "graph.graphml"
    graph = workspace.graph.export(path, force=force)
    tell(_GRAPH, nodes=len(graph.nodes), edges=len(graph.edges), path=path)
    tell(_LIST, student=STUDENT)
    show_lists(workspace.recommend(STUDENT, k=5), None, None)
    tell(_MEASURES)
    show_evaluations(workspace.evaluate_recommend(k=5), None, None)
    tell(_BELOW_CHANCE)
    tell(_NEXT, folder=workspace.folder, student=STUDENT)
