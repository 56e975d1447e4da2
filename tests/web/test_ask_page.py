def test_an_answer_on_a_phone_links_to_its_passage(workspace, links, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{links['001']}/ask")
    page.get_by_label("问题").fill("商鞅是谁")
    page.keyboard.press("Enter")
    answer = workspace.ask("商鞅是谁", shared_only=True)[0]
    assert page.locator(".answer a").first.get_attribute("href").endswith(f"&at={answer.at}")
    assert page.locator(".answer mark").first.inner_text() == "商鞅"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("问题").fill("<b>食堂几点关门")
    page.keyboard.press("Enter")
    assert page.get_by_role("status").inner_text().startswith("课程材料中没有")
