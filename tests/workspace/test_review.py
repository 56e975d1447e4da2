import pytest

from resourcekg import ResourceKGError

POEM, MATRIX = "第一章/示儿.md", "第二章/矩阵.md"


def finding(workspace, resource, element):
    return next(f for f in workspace.findings(all_elements=True, element=element) if f.resource == resource)


def carried(workspace):
    return {
        (e.head, e.tail, e.properties["status"])
        for e in workspace.graph.build().edges
        if e.relation == "CARRIES"
    }


def test_decisions_override_the_score_in_listings_and_the_graph(workspace, course):
    workspace.score(course)
    workspace.review.reject(POEM, "爱国情怀")
    workspace.review.add(MATRIX, "honesty")
    assert (POEM, "patriotism") not in {(f.resource, f.element) for f in workspace.findings()}
    assert (f"Resource:{MATRIX}", "Element:honesty", "confirmed") in carried(workspace)
    assert not any(edge[:2] == (f"Resource:{POEM}", "Element:patriotism") for edge in carried(workspace))
    assert next(workspace.findings(top=1)).resource == MATRIX
    workspace.review.undo(POEM, "patriotism")
    assert finding(workspace, POEM, "patriotism").status == "suggested"


def test_a_decision_survives_edits_elsewhere_and_follows_its_passage(workspace, course):
    text = "# 一\n\n矩阵可以相加。\n\n# 二\n\n他把多找的钱送了回去。\n"
    (course / MATRIX).write_text(text, "utf-8")
    workspace.score(course)
    workspace.review.add(MATRIX, "honesty", "多找的 錢")
    (course / MATRIX).write_text("# 序\n\n人无信不立，诚信为本。\n\n" + text, "utf-8")
    workspace.score(course)
    after = finding(workspace, MATRIX, "honesty")
    assert (after.status, after.passage, after.where) == (
        "confirmed",
        "二\n他把多找的钱送了回去。",
        "第 11 行 · 二",
    )


def test_decisions_move_the_scores_of_similar_passages(workspace, course):
    (course / "相似.md").write_text("矩阵的秩也等于行向量组的极大线性无关组所含向量的个数。", "utf-8")
    scores = []
    for decide in (lambda *_: None, workspace.review.reject, workspace.review.accept):
        workspace.score(course)
        decide(MATRIX, "honesty")
        workspace.score(course)
        scores.append(finding(workspace, "相似.md", "honesty").score)
    assert scores[1] < scores[0] < scores[2]


def test_a_quotation_that_is_not_there_is_refused(workspace, course):
    workspace.score(course)
    with pytest.raises(ResourceKGError, match="no passage holds"):
        workspace.review.add(POEM, "honesty", "床前明月光")
    assert workspace.review.decisions() == []
