"""The player in Chromium, as a phone inside WeChat."""

import io
import json
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.documents.builders import subtitles
from tests.web import media
from tests.web.media import BLUE, GREEN, RED

WECHAT = "Mozilla/5.0 (Linux; Android 12) AppleWebKit/537.36 Chrome/111.0 Mobile Safari/537.36 MicroMessenger/8.0.47"
CUES = [f"第{second}秒，老师讲到人民群众创造历史的道理。" for second in range(30)]
MEDIUM = "document.querySelector('#player video, #player audio')"
YELLOW = (255, 255, 0)


class Phone:
    def __init__(self, page, link):
        self.page = page
        self._link = link
        self._device = page.context.new_cdp_session(page)
        self._device.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
        self._device.send("Emulation.setUserAgentOverride", {"userAgent": WECHAT})
        page.set_viewport_size({"width": 390, "height": 844})
        page.add_init_script("window.played = 0; document.addEventListener('played', () => window.played++)")

    def open(self, name, more=""):
        self.page.goto(f"{self._link}/resource?id={quote(name)}{more}")

    def do(self, script):
        return self.page.evaluate(f"() => {{ const m = {MEDIUM}; return {script} }}")

    def until(self, condition):
        self.page.wait_for_function(
            f"() => {{ const m = {MEDIUM}; return m && ({condition}) }}", timeout=15000
        )

    def note(self, name):
        return self.page.locator(f"#player [data-note={name}]:visible")

    def touch(self, selector, *steps):
        """Each step gives the fingers' distances to the right of the element's middle."""
        box = self.page.locator(selector).bounding_box()
        middle = box["x"] + box["width"] / 2
        for index, step in enumerate([*steps, ()]):
            kind = "touchStart" if index == 0 else "touchMove" if step else "touchEnd"
            points = [{"x": middle + x, "y": box["y"] + box["height"] / 2} for x in step]
            self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def pixels(self):
        self.page.evaluate(
            "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        shot = self.page.locator("#player canvas").screenshot()
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"))

    def where(self, colour):
        """Return which pixels have the colour."""
        return ((self.pixels() > 128) == (np.array(colour) > 128)).all(axis=2)


@pytest.fixture
def phone(page, links):
    return Phone(page, links["002"])


@pytest.fixture
def share(workspace, course, links):
    def shared(files, sidecars=()):
        for name, data in files.items():
            (course / name).write_bytes(data)
        for name in sidecars:
            (course / name).write_text(subtitles(CUES), "gbk")
        workspace.score(course)
        workspace.access.share(files)

    return shared


def test_a_video_plays_with_subtitles_resumes_and_finishes_only_when_watched(
    phone, share, workspace, tmp_path
):
    share({"讲.webm": media.video(tmp_path, 30)}, ["讲.srt"])
    phone.open("讲.webm")
    phone.until("m.readyState")
    phone.touch("[data-do=forward]", [0])
    phone.until("m.currentTime == 10")
    phone.do("m.play()")
    phone.until("m.currentTime > 10.1 && m.textTracks[0].activeCues.length")
    shown, second = phone.do(
        "m.pause(), [m.textTracks[0].activeCues[0].text, m.textTracks[0].activeCues[0].startTime]"
    )
    assert shown == CUES[second]
    phone.page.reload()
    phone.until("m.currentTime > 10")
    expect(phone.note("resumed")).to_contain_text("0:1")

    phone.do("m.currentTime = 29.8, m.play()")
    expect(phone.note("skipped")).to_be_visible()
    assert phone.do("played") == 0

    first_words = workspace.access.material("讲.webm").passages[1].text.split("\n")[0]
    phone.open("讲.webm", "&at=1")
    phone.until(f"m.currentTime == {CUES.index(first_words)} && m.currentTime > 0")
    phone.do("m.currentTime = 0, m.playbackRate = 16, m.play()")
    phone.until("played == 1")


def test_audio_shows_its_subtitles_and_goes_on_after_a_lost_connection(phone, share):
    share({"听.wav": media.sound(30), "旧.wmv": b"not for browsers" * 99}, ["听.srt"])
    phone.open("听.wav")
    phone.until("m.readyState")
    phone.do("m.currentTime = 20.5")
    phone.do("m.play()")
    expect(phone.page.locator(".player-caption")).to_contain_text("第2")
    phone.do("m.pause()")

    phone.page.route("**/file?*", lambda route: route.abort("internetdisconnected"))
    phone.page.reload()
    expect(phone.note("lost")).to_be_visible()
    phone.page.unroute("**/file?*")
    phone.do("dispatchEvent(new Event('online'))")
    phone.until("m.readyState && m.currentTime > 20")
    expect(phone.note("lost")).to_have_count(0)

    phone.open("旧.wmv")
    expect(phone.note("format")).to_contain_text("WMV")
    address = phone.page.locator("a[href*='/file?']").get_attribute("href")
    assert phone.page.request.get(address).body() == b"not for browsers" * 99


def test_panoramas_turn_with_a_finger_a_mouse_and_keys(phone, share, tmp_path):
    share({"展厅.jpg": media.picture(xmp=media.GPANO), "会址全景.webm": media.video(tmp_path, 9)})
    phone.open("展厅.jpg")
    assert phone.where(GREEN).mean() > 0.95
    phone.touch("#player canvas", [-120], [0], [120])
    turned = phone.where(RED)
    assert turned[100, 20] and not turned[100, -20]
    phone.page.locator("#player canvas").press("0")
    for _ in range(8):
        phone.page.keyboard.press("ArrowRight")
    assert phone.where(BLUE)[100, -20]

    phone.open("会址全景.webm")
    expect(phone.page.locator(".player-transport")).to_be_visible()
    phone.touch(".player-transport button", [0])
    phone.until("m.currentTime > 0.2")
    assert phone.where(GREEN).mean() > 0.95
    box = phone.page.locator("#player canvas").bounding_box()
    phone.page.mouse.move(330, box["y"] + 100)
    phone.page.mouse.down()
    phone.page.mouse.move(60, box["y"] + 100)
    assert phone.where(BLUE).mean() > 0.3


def test_a_scene_is_drawn_turned_and_pinched_or_says_what_it_lacks(phone, share):
    changed = {
        "压缩.gltf": {"extensionsRequired": ["KHR_draco_mesh_compression"]},
        "分开.gltf": {"buffers": [{"uri": "scene.bin"}]},
        "贴图.gltf": {"images": [{"uri": "wall.png"}]},
        "巨大.gltf": {"accessors": [{"componentType": 5126, "count": 10**10, "type": "VEC3"}]},
    }
    scenes = {name: json.dumps(media.scene(**changes)).encode() for name, changes in changed.items()}
    share({"红船.glb": media.glb(media.scene()), "损坏.glb": media.glb(media.scene())[:99], **scenes})
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))

    phone.open("红船.glb")
    red, blue, yellow = (np.argwhere(phone.where(colour)).mean(axis=0) for colour in (RED, BLUE, YELLOW))
    assert yellow[0] < red[0] and red[1] < yellow[1] < blue[1]
    before = phone.where(GREEN).sum()
    phone.touch("#player canvas", [-40, 40], [-50, 50], [-60, 60])
    pinched = phone.where(GREEN).sum()
    assert pinched > 1.5 * before
    phone.touch("#player canvas", [0], [-30], [-60])
    assert 0 < phone.where(GREEN).sum() < 0.7 * pinched

    notes = {"压缩.gltf": "needs", "分开.gltf": "apart", "贴图.gltf": "untextured", "巨大.gltf": "large"}
    for name, note in {**notes, "损坏.glb": "format"}.items():
        phone.open(name)
        expect(phone.note(note)).to_contain_text("Draco" if note == "needs" else "")
    assert not [url for url in asked if url.endswith(("scene.bin", "wall.png"))]
