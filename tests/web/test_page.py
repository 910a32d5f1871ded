"""The web page by itself: its pictures, input, files and links."""

import io
import re
from urllib.parse import parse_qs

from browsers import Firefox
from page_case import BROWSER, CANVAS, PAGE, STILL, TEXT_TOLERANCE, PageCase, in_every_browser
from PIL import Image

# How many frames the page asks for while the browser shows three.
FRAME_REQUESTS = """(async () => {
    const request = requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = callback => { count++; return request(callback); };
    for (let i = 0; i < 3; i++) await new Promise(request);
    window.requestAnimationFrame = request;
    return count;
})()"""

# WebDriver answers the browser's own question unseen, so the event is sent by a script.
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


class Page(PageCase):
    def test_it_is_one_small_file_with_its_licences(self) -> None:
        self.assertLess(PAGE.stat().st_size, 4_000_000)
        self.assertIn("SIL OPEN FONT LICENSE", PAGE.read_text())

    @in_every_browser
    def test_it_starts_from_the_disk_and_fetches_nothing(self) -> None:
        self.tab.open(f"{PAGE.as_uri()}#method=brute")
        self.wait_for_text("499,500")
        fetched = self.tab.evaluate("performance.getEntriesByType('resource').map(entry => entry.name.slice(0, 80))")
        self.assertEqual([name for name in fetched if not name.startswith("data:")], [])

    @in_every_browser
    def test_the_boxes_are_the_same_bytes_as_at_the_desktop(self) -> None:
        for name, key, theme in ("quadtree", "3", "dark"), ("bvh", "5", "dark"), ("bands", "6", "light"):
            if theme == "light" and BROWSER != "chromium":
                continue
            self.open("paused&no-overlay", theme=theme)
            for each in key + "n" * 30:
                self.tab.key(each)
            self.assert_golden(name, 0)

    @in_every_browser
    def test_the_editor_and_the_replay_look_as_at_the_desktop(self) -> None:
        self.open(f"{STILL}&boxes=30&box-size=60")
        self.click("quadtree", "edit")
        self.tab.move(690, 290)
        self.assert_golden("editor", TEXT_TOLERANCE, top=60)  # above that, Save has no dialog
        self.open(f"{STILL}&method=quadtree")
        self.click("replay", "pause", "fewer-boxes")
        for _ in range(14):
            self.tab.key("n")
        self.assert_golden("replay-quadtree", TEXT_TOLERANCE)

    @in_every_browser
    def test_every_tool_opens_and_none_that_cannot_work_is_offered(self) -> None:
        self.open()
        for key, words in (("u", "All 6 find the same pairs"), ("c", "By boxes"), ("a", "By setting"),
                           ("f", "Ray"), ("d", "Quadtree"), ("h", "Copy link")):
            self.tab.key(key)
            self.wait_for_text(words)
        for words in "Quit", "Full screen":
            self.assertNotIn(words, self.text())
        for key in ["Escape"] * 6 + ["q", "1"]:
            self.tab.key(key)
        self.wait_for_text("499,500")
        self.open("lesson=13")
        self.assertNotIn("terminal", self.text())

    @in_every_browser
    def test_the_browsers_clock_is_fine_enough_for_times(self) -> None:
        self.open("method=bands")
        self.tab.wait_for(lambda: re.search(r"detection\n[1-9][\d.]* [µm]s", self.text()))
        self.assertNotIn("No times", self.text())

    @in_every_browser
    def test_a_clock_that_resists_fingerprinting_gives_a_reason_and_no_times(self) -> None:
        if BROWSER != "firefox":
            self.skipTest("only Firefox has such a clock")
        self.tab = Firefox(resists_fingerprinting=True)
        self.addCleanup(self.tab.close)
        self.tab.go(f"{self.site.url()}#tool=race")
        self.wait_for_text("All 6 find the same pairs")
        self.wait_for_text("No times: this browser's clock ticks only every")
        self.assertNotIn("µs", self.text())

    def test_the_browser_keeps_its_own_keys(self) -> None:
        self.open(STILL)
        self.tab.evaluate("window.taken = []")
        self.tab.evaluate("addEventListener('keydown', event => event.defaultPrevented && taken.push(event.key))")
        for key, ctrl in (("l", True), ("t", True), ("+", True), ("F11", False), ("F12", False), ("F5", False),
                          ("3", False), ("z", True)):
            self.tab.key(key, ctrl)
        self.assertEqual(self.tab.evaluate("taken"), ["3", "z"])

    def test_it_follows_the_size_the_pixel_ratio_and_the_theme(self) -> None:
        self.open(STILL)
        self.chromium.resize(900, 500, 2)
        self.tab.wait_for(lambda: self.tab.evaluate(f"[{CANVAS}.width, {CANVAS}.height]") == [1800, 1000])
        self.click("method", "brute")
        self.wait_for_text("499,500")
        self.chromium.set_theme("light")
        self.tab.wait_for(lambda: sum(self.tab.screenshot().resize((1, 1)).getpixel((0, 0))) > 500)

    @in_every_browser
    def test_a_paused_page_rests(self) -> None:
        self.open(STILL)
        self.tab.wait_for(lambda: self.tab.evaluate(FRAME_REQUESTS) == 0)
        self.tab.key(" ")
        self.assertGreater(self.tab.evaluate(FRAME_REQUESTS), 0)

    @in_every_browser
    def test_pictures_and_recordings_are_downloaded(self) -> None:
        self.open(f"{STILL}&no-overlay")
        shown = self.tab.screenshot()  # first, as WebKit's bar of downloads makes the page smaller
        pictures = []
        for number in 1, 2:
            self.tab.key("p")
            pictures.append(Image.open(io.BytesIO(self.tab.take_download(f"broadphase-00{number}.png"))))
        self.assert_same(pictures[0].convert("RGB"), shown, "download")
        self.open(width=800, height=480)
        self.click("more", "record")
        for _ in range(10):
            self.tab.settle()
        self.click("record")
        self.assertGreater(Image.open(io.BytesIO(self.tab.take_download("broadphase-001.gif"))).n_frames, 2)

    def test_a_file_is_dropped_or_chosen_and_a_bad_one_is_explained(self) -> None:
        good, bad = self.tab.folder / "<b>good.csv", self.tab.folder / "bad.csv"
        good.write_text("x,y,w,h,name\n0,0,5,5,<img src=x onerror=alert(1)>\n3,3,5,5,b\n")
        bad.write_text("x,y,w,h\n1,2,n/a,4\n")
        self.open(STILL)
        self.chromium.drop(bad)
        self.wait_for_text("bad.csv:2")
        self.chromium.drop(good)
        self.wait_for_text("<b>good.csv")
        self.assertEqual(self.saved_boxes(), ['0,0,5,5,0,0,"<img src=x onerror=alert(1)>"', '3,3,5,5,0,0,"b"'])
        self.open(STILL)
        self.tab.evaluate("""document.querySelector('input[type=file]').onclick = event => {
            window.mayChoose = navigator.userActivation.isActive;
            event.preventDefault();
        }""")
        self.click("more", "open")
        self.assertTrue(self.tab.evaluate("window.mayChoose"))
        self.tab.choose_file(good)
        self.wait_for_text("<b>good.csv")

    def test_leaving_with_unsaved_edits_asks(self) -> None:
        self.open(STILL)
        self.click("edit", "clear")
        self.tab.drag(600, 200, 700, 260)
        self.assertTrue(self.tab.evaluate(ASKS_BEFORE_LEAVING))
        self.assertEqual(len(self.saved_boxes()), 1)
        self.assertFalse(self.tab.evaluate(ASKS_BEFORE_LEAVING))

    def test_leaving_during_a_recording_asks(self) -> None:
        self.open(STILL)
        self.assertFalse(self.has_unsaved_work())
        self.click("more", "record")
        self.assertTrue(self.has_unsaved_work())
        self.click("record")
        self.tab.take_download("broadphase-001.gif")

    def test_a_file_named_as_the_download_is_saved(self) -> None:
        opened = self.tab.folder / "in" / "boxes.csv"
        opened.parent.mkdir()
        opened.write_text("x,y,width,height\n0,0,5,5\n")
        self.open(STILL)
        self.chromium.drop(opened)
        self.wait_for_text("boxes.csv")
        self.assertEqual(self.saved_boxes(), ["0,0,5,5,0,0"])

    @in_every_browser
    def test_a_copied_link_opens_the_same_view(self) -> None:
        self.open("method=quadtree&scene=giants&boxes=200&versus=grid&grid=7x5&capacity=2")
        self.assertEqual(parse_qs(self.copied_link()),
                         parse_qs("method=quadtree&versus=grid&grid=7x5&capacity=2&scene=giants&boxes=200"))
        self.open("lesson=6")
        self.assertIn("Lesson 6 of", self.text())
        self.assertEqual(self.copied_link(), "lesson=6")
        self.open("paused&method=sweep")
        self.click("edit", "clear")
        self.tab.drag(600, 200, 700, 260)
        self.tab.drag(750, 300, 680, 240)
        drawn = self.saved_boxes()
        self.open(self.copied_link())
        self.assertEqual(self.saved_boxes(), drawn)
        self.assertIn("1 pair", self.text())

    @in_every_browser
    def test_the_lesson_follows_reload_back_and_forward(self) -> None:
        self.open("lesson=5")
        self.click("next")
        self.tab.wait_for(lambda: self.tab.address().endswith("#lesson=6"))
        self.tab.reload()
        self.wait_for_text("Lesson 6 of")
        self.tab.back()
        self.wait_for_text("Lesson 5 of")
        self.tab.forward()
        self.wait_for_text("Lesson 6 of")

    def test_a_bad_link_gets_a_message_and_the_first_screen(self) -> None:
        for link, words in (("method=octree", "method 'octree': choose from"),
                            ("boxes=-1&scene=pile", "expected a whole number"),
                            ("lesson=99", "from 1 to 13"),
                            ("plugin=x", 'no option "plugin"'),
                            ("file=x,y,w,h%0A1,2,a,4", "link.csv:2"),
                            ("paused=maybe", "expected true or false"),
                            ("scene=<script>alert(1)</script>%s%n", "<script>alert(1)</script>%s%n"),
                            ("%00%ff%", "no option")):
            self.open(link)
            self.wait_for_text(words)
            self.assertIn("uniform", self.text())

    def test_a_phone_can_tap_drag_and_pinch(self) -> None:
        self.open(STILL, width=390, height=844, ratio=3, touch=True)
        self.assertEqual(self.tab.evaluate(f"{CANVAS}.width"), 1170)
        self.assertGreater(self.place_of("setting")[1], 300)
        self.tap("more", "edit", "clear")
        self.chromium.touch([(100, 50)], [(130, 70)], [(160, 90)])
        self.chromium.touch([(200, 60), (240, 60)], [(180, 60), (260, 60)], [(150, 60), (290, 60)])
        self.assertIn("Fit the world", self.text())
        self.assertEqual(len(self.saved_boxes()), 1)

    def test_a_tablet_can_drag_a_slider(self) -> None:
        self.open(STILL, width=1024, height=768, ratio=2, touch=True)
        x, y = self.place_of("boxes")
        self.chromium.touch([(x, y)], [(x - 30, y)], [(x - 200, y)])
        self.tap("brute")
        self.assertRegex(self.text(), r"\n1\nchecks?\n")

    def test_it_goes_on_when_memory_runs_out(self) -> None:
        self.open(STILL)
        self.tab.evaluate("wasmMemory.grow = () => { throw new RangeError() }")
        for _ in range(9):
            if "memory" not in self.text():
                self.tab.key("ArrowUp")
        self.wait_for_text("memory")
        self.tab.key("Escape")
        self.click("quadtree")
        self.wait_for_text("node tests")
