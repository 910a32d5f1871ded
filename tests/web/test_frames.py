"""The page as a part of someone else's, which is called the host; and the page that cannot start."""

import html
from html.parser import HTMLParser
from typing import Any, Optional

from page_case import CANVAS, PAGE, STILL, PageCase

FIGURE = f"figure&method=quadtree&boxes=20&{STILL}"

# Counts the frames that the page asks for from now on.
COUNT_REQUESTS = """(request => {
    window.requests = 0;
    window.requestAnimationFrame = callback => { window.requests++; return request(callback); };
})(requestAnimationFrame)"""


class Tags(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.found: list[tuple[str, dict[str, Optional[str]]]] = []
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, Optional[str]]]) -> None:
        self.found.append((tag, dict(attrs)))


class FrameCase(PageCase):
    def open_host(self, frame: str, **options: Any) -> None:
        """The host has another origin than the demo, and the frame is in its top left corner."""
        host = f"""<!DOCTYPE html><body style="margin: 0; height: 5000px">
            <button id="before" style="position: absolute; left: 1100px">Before</button>{frame}
            <button id="after" style="position: absolute; left: 1200px; top: 0">After</button>"""
        self.tab.open(self.new_site().add("host.html", host), waits=False, **options)
        self.tab.enter_frame()
        self.tab.wait_for_start()

    def embed(self, link: str, attributes: str = "", **options: Any) -> None:
        self.open_host(f'<iframe src="{self.site.url()}#{link}" width="1000" height="600" frameborder="0" '
                       f'{attributes}></iframe>', **options)

    def in_host(self, expression: str) -> Any:
        self.tab.leave_frame()
        value = self.tab.evaluate(expression)
        self.tab.enter_frame()
        return value

    def link(self) -> str:
        return str(self.tab.evaluate("Module.ccall('web_address', 'string')"))

    def dialog(self) -> tuple[str, str]:
        """Its words, and the text that is selected in it."""
        self.tab.wait_for(lambda: self.tab.evaluate("document.querySelector('dialog').open"))
        selected = "(area => area.value.slice(area.selectionStart, area.selectionEnd))(document.activeElement)"
        return self.tab.evaluate("document.querySelector('dialog').innerText"), self.tab.evaluate(selected)


class Input(FrameCase):
    def turn_wheel(self) -> None:
        self.chromium.send("Input.dispatchMouseEvent", type="mouseWheel", x=400, y=300, deltaX=0, deltaY=100)
        self.tab.settle()

    def swipe_up(self) -> None:
        self.chromium.touch(*[[(400.0, float(y))] for y in range(400, 299, -20)])

    def test_the_wheel_is_the_hosts_until_a_click_and_after_the_focus_leaves(self) -> None:
        self.embed(FIGURE)
        self.turn_wheel()
        self.tab.wait_for(lambda: self.in_host("scrollY") == 100)
        self.assertNotIn("zoom", self.link())
        self.tab.click(400, 300)
        self.turn_wheel()
        self.tab.wait_for(lambda: "zoom" in self.link())
        self.assertEqual(self.in_host("scrollY"), 100)
        zoomed = self.link()
        self.tab.leave_frame()
        self.tab.click(1150, 300)
        self.tab.enter_frame()
        self.tab.wait_for(lambda: not self.tab.evaluate("document.hasFocus()"))
        self.turn_wheel()
        self.tab.wait_for(lambda: self.in_host("scrollY") == 200)
        self.assertEqual(self.link(), zoomed)

    def test_a_swipe_scrolls_the_host_and_draws_nothing(self) -> None:
        self.embed(f"{FIGURE}&tool=edit", touch=True)
        before = self.link()
        self.swipe_up()
        self.tab.wait_for(lambda: self.in_host("scrollY") > 0)
        self.assertEqual(self.link(), before)

    def test_after_a_tap_a_swipe_is_the_frames(self) -> None:
        self.embed(f"{FIGURE}&tool=edit", touch=True)
        self.tap("start-over")
        self.swipe_up()
        self.tab.wait_for(lambda: "drawing=" in self.link())
        self.assertEqual(self.in_host("scrollY"), 0)

    def test_tab_goes_through_a_frames_controls_and_leaves_it_even_after_a_click(self) -> None:
        self.embed(FIGURE)
        self.assertEqual(self.in_host("document.activeElement.tagName"), "BODY")
        names = self.tab.evaluate("[...document.querySelectorAll('[tabindex=\"0\"]')].map(each => each.dataset.name)")
        self.assertIn("open-in-full", names)
        self.tab.click(600, 300)
        for name in names:
            self.tab.key("Tab")
            self.assertEqual(self.tab.evaluate("document.activeElement.dataset.name"), name)
        self.tab.key("Tab")
        self.tab.wait_for(lambda: self.in_host("document.activeElement.id") == "after")
        self.tab.key("Tab", shift=True)
        self.tab.wait_for(lambda: self.tab.evaluate("document.activeElement.dataset.name") == names[-1])

    def test_a_frame_asks_for_frames_only_while_it_is_in_view(self) -> None:
        # The host has the demo's origin, since Chromium itself holds back a hidden frame of another.
        host = '<div style="height: 3000px"></div><iframe src="broadphase.html#figure"></iframe>'
        self.tab.open(self.site.add("host.html", host), waits=False)
        self.tab.enter_frame()
        self.tab.wait_for_start()
        self.tab.evaluate(COUNT_REQUESTS)
        self.tab.leave_frame()

        def is_running() -> bool:
            before = self.tab.evaluate("frames[0].requests")
            for _ in range(3):
                self.tab.settle()
            return bool(self.tab.evaluate("frames[0].requests") > before)

        self.assertFalse(is_running())
        self.tab.evaluate("scrollTo(0, 3000)")
        self.tab.wait_for(is_running)
        self.tab.evaluate("scrollTo(0, 0)")
        self.tab.wait_for(lambda: not is_running())

    def test_the_lesson_in_a_frame_leaves_the_hosts_history_alone(self) -> None:
        self.embed("lesson=2")
        before = self.in_host("[history.length, location.href]")
        self.tab.click(900, 300)
        self.tab.key("Enter")
        self.assertIn("lesson=3", self.link())
        self.assertEqual(self.in_host("[history.length, location.href]"), before)


class Copying(FrameCase):
    def test_a_copied_figure_shows_the_same_view_in_another_site(self) -> None:
        self.open(f"method=quadtree&boxes=20&tool=edit&{STILL}")
        self.click("more", "copy-figure")
        self.wait_for_text("The figure is copied")
        copied = self.tab.clipboard()
        [(tag, attributes)] = Tags(copied).found
        self.assertEqual((tag, attributes["loading"], attributes["allow"]), ("iframe", "lazy", "clipboard-write"))
        self.assertIn("quadtree", str(attributes["title"]))
        self.open_host(copied, width=360)
        self.wait_for_text("Open in full")
        self.assertIn("tool=edit", self.link())
        self.assertEqual(self.tab.evaluate("[innerWidth <= 360, innerHeight >= 400]"), [True, True])

    def test_text_of_the_address_stays_text_in_a_copied_figure(self) -> None:
        self.tab.open(self.site.url() + "?a=\"'><b>&quot;&lt;b#file=x,y,w,h,name%0A0,0,5,5,<i>")
        self.click("more", "copy-figure")
        self.wait_for_text("The figure is copied")
        [(_, attributes)] = Tags(self.tab.clipboard()).found
        self.assertIn("?a=%22%27%3E%3Cb%3E&quot;&lt;b#", str(attributes["src"]))

    def test_a_figure_from_the_disk_must_be_hosted_first(self) -> None:
        self.tab.open(f"{PAGE.as_uri()}#{STILL}")
        self.click("more", "copy-figure")
        words, text = self.dialog()
        self.assertIn("Host the page first", words)
        self.assertTrue(text.startswith('<iframe src="broadphase.html#'), text)

    def test_a_frame_without_the_clipboard_offers_the_link_as_text(self) -> None:
        self.embed(f"method=sweep&{STILL}")
        self.click("more", "copy-link")
        link = self.link()
        self.assertEqual(self.dialog()[1], f"{self.site.url()}#{link}")
        self.assertNotIn("copied", self.text())
        self.tab.key("3")  # the demo behind the dialog gets no keys
        self.tab.key("Escape")
        self.assertEqual((self.tab.evaluate("document.querySelector('dialog').open"), self.link()), (False, link))
        self.assertEqual([each for each in self.tab.take_complaints() if "Clipboard" not in each], [])

    def test_a_frame_from_srcdoc_says_that_it_has_no_address(self) -> None:
        self.open_host(f'<iframe width="1000" height="600" srcdoc="{html.escape(PAGE.read_text())}"></iframe>')
        self.click("method", "quadtree", "more", "copy-link")
        words, text = self.dialog()
        self.assertIn("no address of its own", words)
        self.assertRegex(text, "^#.*method=quadtree")

    def test_open_in_full_opens_a_tab(self) -> None:
        self.embed(FIGURE)
        [host] = self.tab.driver.window_handles
        self.tab.move(*self.place_of("open-in-full"))
        self.tab.actions().click().perform()
        [opened] = self.tab.wait_for(lambda: set(self.tab.driver.window_handles) - {host})
        self.tab.switch_to_tab(opened)
        self.tab.wait_for_start()
        self.assertIn("method=quadtree", self.link())
        self.assertNotIn("figure", self.link())


class Sandbox(FrameCase):
    def test_open_in_full_offers_the_link(self) -> None:
        self.embed(FIGURE, 'sandbox="allow-scripts"')
        self.click("open-in-full")
        words, text = self.dialog()
        self.assertIn("allow-popups", words)
        self.assertIn("method=quadtree", text)
        self.assertNotIn("figure", text)
        self.assertEqual([each for each in self.tab.take_complaints() if "allow-popups" not in each], [])

    def test_saving_claims_no_download_and_the_drawing_stays_unsaved(self) -> None:
        self.embed(f"boxes=3&tool=edit&{STILL}", 'sandbox="allow-scripts"')
        self.tab.drag(500, 300, 560, 360)
        self.tab.key("s", ctrl=True)
        self.wait_for_text("asked to download boxes.csv. If no file came, the frame's sandbox needs allow-downloads")
        self.assertTrue(self.has_unsaved_work())
        self.click("more", "screenshot")
        self.wait_for_text("asked to download broadphase-001.png")
        self.assertEqual(list(self.tab.downloads.iterdir()), [])
        self.assertEqual([each for each in self.tab.take_complaints() if "allow-downloads" not in each], [])

    def test_allow_downloads_is_enough_to_save(self) -> None:
        self.embed(f"boxes=3&{STILL}", 'sandbox="allow-scripts allow-downloads"')
        self.tab.click(600, 300)
        self.assertEqual(len(self.saved_boxes()), 3)


class CannotStart(PageCase):
    def assert_says(self, words: str, policy: Optional[str] = None, first_script: str = "") -> None:
        """`first_script` stands in for a browser that lacks something."""
        text = PAGE.read_text().replace("<title>", f"<script>{first_script}</script><title>", 1)
        headers = {"Content-Security-Policy": policy} if policy else {}
        self.tab.open(self.site.add("page.html", text, headers), waits=False)
        self.tab.wait_for(lambda: words in self.tab.evaluate("document.body.innerText"))
        shown = self.tab.evaluate("[...document.querySelectorAll('canvas, svg, p')]"
                                  ".filter(each => each.checkVisibility()).map(each => each.localName)")
        self.assertEqual(shown, ["svg", "p"])
        self.tab.take_complaints()  # the browser reports the cause too

    def test_without_javascript(self) -> None:
        self.assert_says("needs JavaScript", "sandbox allow-same-origin")

    def test_under_a_policy_against_inline_scripts(self) -> None:
        for policy in "script-src 'self'", "default-src 'self'":
            self.assert_says("security policy blocks it", policy)

    def test_under_a_policy_against_webassembly(self) -> None:
        self.assert_says("forbids WebAssembly", "script-src 'unsafe-inline'")

    def test_without_webassembly(self) -> None:
        self.assert_says("needs WebAssembly, which", first_script="delete window.WebAssembly")

    def test_without_simd(self) -> None:
        self.assert_says("needs WebAssembly SIMD", first_script="""
            WebAssembly.validate = bytes => !bytes.includes(0x7B);
            WebAssembly.instantiate = () => Promise.reject(new WebAssembly.CompileError('invalid value type'));""")

    def test_without_memory(self) -> None:
        self.assert_says("too little memory", first_script="""
            WebAssembly.instantiate = () => Promise.reject(new RangeError('Out of memory: wasm memory'));""")

    def test_the_policy_in_the_docs_is_enough(self) -> None:
        policy = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'"
        self.tab.open(self.site.add("page.html", PAGE.read_text(), {"Content-Security-Policy": policy}))
        self.assertFalse(self.tab.evaluate("document.querySelector('#status').checkVisibility()"))
        self.wait_for_text("Quadtree")
        self.assertEqual([each for each in self.tab.take_complaints() if "data:" not in each], [])

    def test_a_chat_program_finds_a_description_near_the_start(self) -> None:
        tags = [attributes for tag, attributes in Tags(PAGE.read_text()[:4000]).found if tag == "meta"]
        names = {each.get("name") or each.get("property") for each in tags if each.get("content")}
        self.assertLessEqual({"description", "og:title", "og:description", "twitter:card"}, names)


class Details(FrameCase):
    def test_the_repeats_of_ctrl_s_do_not_reach_the_browser(self) -> None:
        self.open(f"boxes=3&{STILL}")
        self.tab.evaluate("(window.taken = [], addEventListener('keydown', key => taken.push(key.defaultPrevented)))")
        for is_repeat in False, True, True:
            self.chromium.send("Input.dispatchKeyEvent", type="rawKeyDown", key="s", code="KeyS", modifiers=2,
                               autoRepeat=is_repeat)
        self.tab.take_download("boxes.csv")
        self.assertEqual(self.tab.evaluate("taken"), [True, True, True])

    def test_drawing_ends_when_the_left_button_is_released_while_the_right_is_down(self) -> None:
        link = f"boxes=1&tool=edit&{STILL}"
        self.open(link)
        self.tab.drag(500, 300, 560, 360)
        wanted = self.saved_boxes()
        self.open(link)
        for kind, x, y, button, buttons in (("mousePressed", 500, 300, "left", 1), ("mouseMoved", 560, 360, "left", 1),
                                            ("mousePressed", 560, 360, "right", 3),
                                            ("mouseReleased", 560, 360, "left", 2),
                                            ("mouseMoved", 700, 500, "right", 2),
                                            ("mouseReleased", 700, 500, "right", 0)):
            self.chromium.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, buttons=buttons)
        self.assertEqual((len(wanted), self.saved_boxes()), (2, wanted))

    def test_the_canvas_has_the_screens_pixels_at_a_ratio_of_1_25(self) -> None:
        self.embed(STILL, 'style="zoom: 1.25; width: 801.6px; height: 481.6px"')
        self.assertEqual(self.tab.evaluate(f"[devicePixelRatio, {CANVAS}.width, {CANVAS}.height]"), [1.25, 1002, 602])

    def test_of_two_dropped_files_it_says_which_was_read(self) -> None:
        good, bad = self.tab.folder / "one.csv", self.tab.folder / "two.csv"
        good.write_text("x,y,w,h\n0,0,5,5\n")
        bad.write_text("x,y,w,h\n1,2,n/a,4\n")
        self.open(STILL)
        self.chromium.drop(good, bad)
        self.wait_for_text("Only the first of the 2 files was read: one.csv.")
        self.chromium.drop(bad, good)
        self.wait_for_text("was read: two.csv.")
        self.wait_for_text("two.csv:2")


class Example(FrameCase):
    def test_the_example_page_has_a_figure_for_each_tool(self) -> None:
        self.tab.open(self.site.url("example.html"), waits=False)
        for number, tool in enumerate(("edit", "replay", "find")):
            self.tab.leave_frame()
            self.tab.evaluate("document.querySelectorAll('iframe')[arguments[0]].scrollIntoView()", number)
            self.tab.enter_frame(number)
            self.tab.wait_for_start()
            self.wait_for_text("Open in full")
            self.assertIn(f"tool={tool}", self.link())
