import pytest
from playwright.sync_api import expect

LIMU = "第二章/立木.md"
WECHAT = "Mozilla/5.0 (Linux; Android 10) AppleWebKit/537.36 Chrome/86.0 Mobile MicroMessenger/8.0.47"


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 375, "height": 667})
    return page


def pressed(page):
    return page.locator("#marks [aria-pressed=true]")


def test_marks_survive_a_double_tap_and_a_reload_and_show_on_every_page(phone, links, workspace):
    phone.goto(f"{links['001']}/resource?id={LIMU}")
    phone.get_by_role("button", name="没帮助").dblclick(delay=60)
    expect(pressed(phone)).to_have_text(["没帮助"])
    phone.get_by_role("button", name="有用").click()
    expect(pressed(phone)).to_have_text(["有用"])
    phone.evaluate("document.dispatchEvent(new Event('played'))")
    expect(pressed(phone)).to_have_text(["学完了", "有用"])
    assert workspace._store.events.count() == 2 + 3
    phone.reload()
    expect(pressed(phone)).to_have_text(["学完了", "有用"])
    phone.get_by_role("button", name="学完了").click()
    expect(pressed(phone)).to_have_text(["有用"])

    for tab, badges in (("路径", ["已打开"]), ("全部", ["已打开", "有用"]), ("记录", ["已打开", "有用"])):
        phone.locator(".tabs").get_by_role("link", name=tab).click()
        expect(phone.locator(".line", has_text="立木为信").locator(".badge")).to_have_text(badges)
        expect(phone.locator("main")).to_contain_text("第二章")
        assert phone.evaluate("document.documentElement.scrollWidth") == 375


def test_a_button_does_not_lie_when_the_connection_is_lost(phone, links, workspace):
    phone.goto(f"{links['001']}/resource?id={LIMU}")
    expect(phone.get_by_role("button", name="有用")).to_be_enabled()
    phone.context.set_offline(True)
    phone.get_by_role("button", name="有用").click()
    expect(phone.get_by_role("alert")).to_have_text("没有保存：网络不通，请检查网络后再试。")
    expect(pressed(phone)).to_have_count(0)
    phone.evaluate("document.dispatchEvent(new Event('played'))")
    phone.context.set_offline(False)
    expect(pressed(phone)).to_have_text(["学完了"])

    def lose_the_answer(route):
        workspace.record("001", LIMU, "dislike")
        route.abort()

    phone.route("**/events", lose_the_answer)
    phone.get_by_role("button", name="没帮助").click()
    expect(pressed(phone)).to_have_text(["学完了", "没帮助"])
    expect(phone.get_by_role("alert")).to_have_text("")


def test_wechat_is_told_to_download_in_the_browser(phone, links):
    address = f"{links['001']}/resource?id={LIMU}"
    phone.goto(address)
    with phone.expect_download():
        phone.locator("a[href*='/file?']").first.click()
    phone.context.new_cdp_session(phone).send("Emulation.setUserAgentOverride", {"userAgent": WECHAT})
    phone.goto(address)
    phone.locator("a[href*='/file?']").first.click()
    expect(phone.get_by_role("dialog")).to_contain_text("在浏览器打开")
    phone.get_by_role("button", name="知道了").click()
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_nothing_unshared_is_marked_or_named(visitor, links):
    own = links["002"]
    private = {"id": "第一章/卖炭翁.md", "mark": "like", "number": 1}
    assert visitor.get(f"/api{own}/marks", params=private).status_code == 404
    assert visitor.delete(f"/api{own}/marks", params=private).status_code == 404
    assert visitor.get(f"{own}/chapter", params=private).status_code == 404
    for page in ("path", "all", "history"):
        for address in (f"{own}/{page}", f"/api{own}/{page}"):
            assert "卖炭翁" not in visitor.get(address).raise_for_status().text


def test_a_long_file_opens_at_each_of_its_chapters(visitor, workspace, tmp_path, table):
    (book := tmp_path / "地理").mkdir()
    chapters = [
        f"# 第{n}章 {name}\n\n" + f"{name}各有成因，形态也各不相同。" * 30
        for n, name in enumerate(("山脉", "河流", "湖泊"), 1)
    ]
    (book / "教材.md").write_text("\n\n".join(chapters), "utf-8")
    workspace.score(book)
    workspace.import_table("students", table("student", "01"))
    workspace.access.share(["教材.md"])
    own = f"/s/{workspace.access.links()[0].token}"
    assert visitor.get(f"{own}/all").text.count("/chapter?number=") == 3
    opened = visitor.get(f"{own}/chapter", params={"id": "教材.md", "number": 2}, follow_redirects=True)
    at = int(opened.url.params["at"])
    passages = workspace.access.material("教材.md").passages
    assert ["河流" in passage.text for passage in passages[at - 1 : at + 1]] == [False, True]
