from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from tests.web.conftest import check_page


def test_she_searches_the_graph_and_downloads_it(signed_in, workspace, course, table, address):
    workspace.score(table("# 矩阵\n\n矩阵的秩。", name="矩阵.md"), course="代数")
    (course / "第一章/导读.md").write_text("# 导读\n\n陆游的《示儿》是绝笔。", "utf-8")
    workspace.score(course)
    workspace.review.accept("第二章/立木.md", "honesty")
    page = signed_in
    page.goto(f"{address()}/graph")
    check_page(page)
    expect(page.locator("svg .confirmed path").first).to_have_css("stroke-dasharray", "none")
    expect(page.locator("svg .suggested path").first).to_have_css("stroke-dasharray", "5px, 4px")

    files = {}
    for label in ("下载矢量图", "下载图片", "下载知识点表"):
        with page.expect_download() as download:
            page.get_by_text(label, exact=True).click()
        files[download.value.suggested_filename] = download.value.path()
    assert list(files) == ["文学 知识图谱.svg", "文学 知识图谱.png", "文学 知识点.xlsx"]
    root = ElementTree.parse(files["文学 知识图谱.svg"]).getroot()
    with Image.open(files["文学 知识图谱.png"]) as image:
        assert image.size == (2 * int(root.get("width")), 2 * int(root.get("height")))
        assert image.convert("L").getextrema()[0] < 100

    page.locator("svg a", has_text="第二章").click()
    expect(page.locator("#CARRIES li", has_text="已确认")).to_contain_text("商鞅言而有信")
    page.goto(f"{address()}/graph?find=《示兒》")
    expect(page.locator(".results li").first).to_contain_text("《示儿》 作品 · 陆游")
    page.get_by_label("名称或别名").fill("陸放翁")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="陆游", exact=True).click()
    expect(page.locator("h1")).to_have_text("陆游")
    page.get_by_role("link", name="课程总览").click()
    expect(page.locator("h1")).to_have_text("知识图谱")


def test_she_corrects_a_concept_and_undoes_it(signed_in, workspace, course, address):
    workspace.score(course)
    for name in ("向量空间", "线性映射"):
        workspace.concepts.add(name, chapter=2)
    added = workspace.concepts.changes()
    page = signed_in
    page.goto(f"{address()}/graph?concept=线性映射")
    heading = page.locator("h1")

    def answer(button, text):
        page.get_by_role("button", name=button).click()
        page.locator("dialog[open] input").fill(text)
        page.keyboard.press("Enter")

    answer("改名", "<i>线性变换")
    expect(heading).to_have_text("<i>线性变换")
    answer("添加先修知识…", "向量空间")
    needs = page.locator("#PREREQUISITE_OF-in")
    expect(needs).to_contain_text("已确认")
    check_page(page)
    needs.get_by_role("button", name="不是先修").click()
    expect(needs).to_have_count(0)
    answer("并入另一个…", "没有的")
    expect(page.locator("#notice")).to_contain_text("没有这个知识点")
    page.locator("dialog[open] input").fill("向量空间")
    page.keyboard.press("Enter")
    expect(heading).to_have_text("向量空间")
    page.get_by_role("button", name="从图谱中删除").click()
    expect(heading).to_have_text("知识图谱")
    page.get_by_role("button", name="撤销").click()
    expect(heading).to_have_text("向量空间")
    for _ in range(4):
        page.keyboard.press("Control+z")
    expect(heading).to_have_text("线性映射")
    assert workspace.concepts.changes() == added


def test_an_old_undo_does_not_take_back_a_later_change(teacher, workspace, course, address):
    workspace.score(course)
    workspace.concepts.add("向量空间")
    undo = teacher.post(f"/api{address()}/concepts/removal", json={"name": "向量空间"}).json()["undo"]
    assert teacher.post(undo["address"], json=undo["body"]).status_code == 200
    workspace.concepts.rename("向量空间", "线性空间")
    assert teacher.post(undo["address"], json=undo["body"]).status_code == 409


def test_an_empty_course_and_a_stale_link_say_what_to_do(teacher, visitor, workspace, address):
    workspace.add_course("文学")
    graph = f"{address()}/graph"
    assert "添加课程文件后" in teacher.get(graph).text
    assert "没有找到" in teacher.get(f"{graph}?find={{0}}").text
    assert teacher.get(f"{graph}?node=Work:无").status_code == 404
    assert visitor.get(graph).status_code == 401
    assert visitor.get(f"/api{graph}.svg").status_code == 401
