"""The page by keys alone and to a screen reader. The accessibility tree is Chromium's."""

from pathlib import Path
from typing import Any

from page_case import STILL, PageCase, in_every_browser

AXE = Path(__file__).parents[2] / "src/platform/web/node_modules/axe-core/axe.min.js"
FOCUSED = "document.activeElement.dataset.name ?? document.activeElement.className"
FOCUSED_IN_PROGRAM = "JSON.parse(Module.ccall('web_reading', 'string')).focused"
MOST_TABS = 40

# For each page of the lesson but the last: the control to go to, the keys to press there, and a part of the result.
LEFT, RIGHT, UP, DOWN = ["ArrowLeft"], ["ArrowRight"], ["ArrowUp"], ["ArrowDown"]
LESSON = [("picture", ["a"], "15 checks became 21 checks"),
          ("setting", RIGHT, "the red pair is still found"),
          ("picture", ["n", "n"] + RIGHT * 3, "1 missed pair"),
          ("setting", RIGHT * 4, "where brute force takes 91"),
          ("setting", ["End"], "36 checks for one pair"),
          ("picture", ["a"] + UP * 17 + LEFT * 12, "from 5 nodes to 9 nodes"),
          ("setting", ["Home"], "29 checks became 1 check"),
          ("picture", ["n"] + RIGHT * 12 + DOWN * 8, "stays in the root"),
          ("setting", ["End"], "After 6 splits"),
          ("picture", ["n"] + UP * 15 + RIGHT * 10, "wastes 1 check"),
          ("picture", RIGHT * 10 + UP * 31, "2 boxes, framed in green"),
          ("bands", ["Enter"], "and the quadtree")]

# Keeps each text that is written into a live region in `said`, and counts the changes to the mirror in `changes`.
LISTEN = """(() => {
    window.said = [];
    window.changes = 0;
    for (const region of document.querySelectorAll('[aria-live]')) {
        new MutationObserver(records => {
            window.said.push(...records.flatMap(each => [...each.addedNodes].map(node => node.textContent)));
        }).observe(region, {childList: true});
    }
    new MutationObserver(() => window.changes++).observe(document.querySelector('#mirror'),
        {subtree: true, childList: true, attributes: true, characterData: true});
})()"""


class AccessCase(PageCase):
    def tree(self) -> list[dict[str, Any]]:
        """The nodes that are not ignored, in the order of reading. Each has its role, name, value and properties."""
        nodes = {node["nodeId"]: node for node in self.chromium.send("Accessibility.getFullAXTree")["nodes"]}
        found = []

        def visit(node: dict[str, Any]) -> None:
            if not node["ignored"]:
                fields = {key: node.get(key, {}).get("value") for key in ("role", "name", "value", "description")}
                found.append(fields | {each["name"]: each["value"].get("value") for each in node.get("properties", [])})
            for child in node.get("childIds", []):
                if child in nodes:
                    visit(nodes[child])

        visit(next(iter(nodes.values())))
        return found

    def node(self, role: str, name: str) -> dict[str, Any]:
        tree = self.tree()
        found = [each for each in tree if (each["role"], each["name"]) == (role, name)]
        self.assertEqual(len(found), 1, f"{role} {name} in {[(each['role'], each['name']) for each in tree]}")
        return found[0]

    def read_text(self) -> list[str]:
        return [each["name"] for each in self.tree() if each["role"] == "StaticText"]

    def focused(self) -> str:
        return str(self.tab.evaluate(FOCUSED))

    def tab_to(self, name: str) -> None:
        for _ in range(MOST_TABS):
            if self.focused() == name:
                return
            self.tab.key("Tab")
        self.fail(f"Tab does not reach {name}")

    def listen(self) -> None:
        self.tab.evaluate(LISTEN)

    def take_said(self) -> str:
        return " | ".join(self.tab.evaluate("window.said.splice(0)"))

    def wait_until_said(self, words: str) -> None:
        self.tab.wait_for(lambda: words in " ".join(self.tab.evaluate("window.said")))

    def element(self, name: str) -> str:
        return f"document.querySelector('[data-name={name}]')"


class Tree(AccessCase):
    def test_controls_have_a_role_a_name_a_value_and_a_state(self) -> None:
        self.open(f"method=grid&{STILL}")
        self.assertEqual(self.node("button", "Grid")["pressed"], "true")
        self.assertEqual(self.node("button", "Quadtree")["pressed"], "false")
        self.assertEqual(self.tab.evaluate(f"{self.element('boxes')}.ariaValueText"), "1,000")
        self.assertTrue(self.node("slider", "Boxes")["focusable"])
        self.assertEqual([self.node("button", "More")[each] for each in ("hasPopup", "expanded")], ["menu", False])
        self.node("heading", "Grid")
        self.assertRegex("\n".join(self.read_text()), r"(?m)^\d+(\.\d)?× fewer than brute force$")
        self.click("quadtree")
        self.assertEqual(self.node("button", "Quadtree")["pressed"], "true")

    def test_a_page_of_the_lesson_is_read_in_order_and_in_whole_paragraphs(self) -> None:
        self.open("lesson=1")
        self.node("heading", "Brute force")
        text = self.read_text()
        wanted = ["Lesson 1 of", "Brute force", "A game wraps", "seventh", "15 checks", "Next"]
        places = [next(i for i, each in enumerate(text) if words in each) for words in wanted]
        self.assertEqual(places, sorted(places))
        self.assertTrue(text[places[2]].endswith("drawn as a line."))
        boxes = [each for each in text if each.startswith("Box ")]
        self.assertEqual(len(boxes), 6)
        self.assertEqual(len([each for each in boxes if "hits box" in each]), 2)

    def test_nothing_behind_a_dialog_is_read(self) -> None:
        self.open(STILL)
        self.tab.key("h")
        self.node("dialog", "Help")
        self.assertEqual([each["name"] for each in self.tree() if each["role"] in ("button", "slider")], ["Close"])

    def test_help_names_every_key_in_words(self) -> None:
        self.open(STILL)
        self.tab.key("h")
        self.node("heading", "Controls")
        text = self.read_text()
        self.assertLessEqual({"Left arrow: Lower the setting", "Right bracket: Larger boxes", "Minus: Smaller text"},
                             set(text))
        self.assertEqual([each for each in text if not each[0].isalnum()], [])

    def test_a_name_from_a_file_stays_text(self) -> None:
        self.open('paused&file=name,x,y,w,h%0A"<img src=x>%5C""é",0,0,5,5%0Ab,1,1,5,5')
        self.assertIn('<img src=x>\\"é', " ".join(self.read_text()))
        self.assertEqual(self.tab.evaluate("document.images.length"), 0)

    def test_a_screen_reader_works_buttons_and_sliders_without_keys(self) -> None:
        self.open(STILL)
        self.tab.evaluate(f"{self.element('brute')}.click()")
        self.wait_for_text("499,500")
        for change, value in ("value -= 50", "500"), ("value = 0", "2"):
            slider = self.element("boxes")
            self.tab.evaluate(f"[{slider}.{change}, {slider}.dispatchEvent(new Event('input', {{bubbles: true}}))]")
            self.tab.settle()
            self.assertEqual(self.tab.evaluate(f"{slider}.ariaValueText"), value)

    def test_each_element_lies_over_its_control_and_lets_the_pointer_through(self) -> None:
        self.open(STILL, width=390, height=844, ratio=2)
        x, y = self.place_of("more")
        area = self.tab.evaluate(f"{self.element('more')}.getBoundingClientRect()")
        self.assertAlmostEqual(area["x"] + area["width"] / 2, x, delta=1)
        self.assertAlmostEqual(area["y"] + area["height"] / 2, y, delta=1)
        self.assertEqual(self.tab.evaluate(f"document.elementFromPoint({x}, {y}).localName"), "canvas")

    def test_axe_finds_no_fault_on_any_screen(self) -> None:
        few = "boxes=12&box-size=80"
        links = ["", "lesson=1", "lesson=6", "lesson=13", "write=grid", "versus=sweep", "figure", "no-overlay",
                 f"figure&tool=replay&{few}", f"method=quadtree&tool=replay&{few}", f"method=sweep&tool=replay&{few}",
                 *(f"tool={name}&{few}" for name in ("edit", "find", "race", "chart", "setting-chart", "help")),
                 "method=wrong"]
        self.open(STILL)
        self.tab.driver.execute_script(AXE.read_text())
        for size in (1280, 720), (390, 844):
            self.chromium.resize(*size)
            for link in links:
                self.tab.evaluate("location.hash = arguments[0]", f"{STILL}&{link}")
                self.tab.settle()
                error = self.tab.evaluate("document.querySelector('#errors').textContent")
                self.assertEqual(error != "", link == "method=wrong", f"{link}: {error}")
                self.assert_axe_passes(f"{link} at {size}")
            self.tab.evaluate("location.hash = arguments[0]", STILL)
            self.tab.settle()
            for menu in self.tab.evaluate("[...document.querySelectorAll('[aria-haspopup]')].map(e => e.dataset.name)"):
                self.click(menu)
                self.assertTrue(self.tab.evaluate("document.querySelector('[role=menu]') !== null"), menu)
                self.assert_axe_passes(f"the menu {menu} at {size}")
                self.tab.key("Escape")

    def assert_axe_passes(self, screen: str) -> None:
        faults = self.tab.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations.map("
                                   "each => [each.id, ...each.nodes.map(node => node.html.slice(0, 200))]))")
        with self.subTest(screen):
            self.assertEqual(faults, [])


class Keys(AccessCase):
    @in_every_browser
    def test_tab_moves_the_focus_of_the_page_and_of_the_program_together(self) -> None:
        self.open(STILL)
        self.tab.key("r")  # any key ends the invitation to the lesson
        names = self.tab.evaluate("[...document.querySelectorAll('#mirror [tabindex=\"0\"]')].map(e => e.dataset.name)")
        self.assertLessEqual({"boxes", "picture", "more"}, set(names))
        for name in names:
            self.tab.key("Tab")
            self.assertEqual([self.focused(), self.tab.evaluate(FOCUSED_IN_PROGRAM)], [name, name])
        self.tab.key("Tab", shift=True)
        self.assertEqual(self.tab.evaluate(FOCUSED_IN_PROGRAM), names[-2])
        self.tab.click(700, 300)
        self.assertEqual([self.focused(), self.tab.evaluate(FOCUSED_IN_PROGRAM)], ["", ""])

    @in_every_browser
    def test_the_focus_goes_into_a_menu_and_comes_back(self) -> None:
        self.open(STILL)
        self.tab_to("more")
        self.tab.key(" ")
        self.assertRegex(self.tab.evaluate("document.activeElement.getAttribute('role')"), "^menuitem")
        first = self.focused()
        self.tab.key("End")
        self.assertNotEqual(self.focused(), first)
        self.tab.key("Home")
        self.assertEqual(self.focused(), first)
        self.tab.key("Escape")
        self.assertEqual(self.focused(), "more")

    @in_every_browser
    def test_a_key_works_a_control_once(self) -> None:
        self.open(STILL)
        self.tab_to("boxes")
        self.tab.key("ArrowLeft")
        self.assertEqual(self.tab.evaluate("document.activeElement.getAttribute('aria-valuetext')"), "500")
        self.tab_to("pause")
        for key, is_paused in (" ", False), ("Enter", True):
            self.tab.key(key)
            self.assertEqual("paused" in self.tab.evaluate("Module.ccall('web_address', 'string')"), is_paused)

    def test_shift_and_an_arrow_resize_a_box(self) -> None:
        self.open("paused&tool=edit&file=x,y,w,h%0A0,0,10,10%0A70,70,10,10")
        self.tab_to("picture")
        self.tab.key("n")
        self.listen()
        self.tab.key("ArrowRight", shift=True)
        self.assertIn("11 by 10", self.take_said())

    def test_the_code_editor_has_its_place_in_the_order(self) -> None:
        self.open("write=grid")
        self.tab.wait_for(lambda: "cm-content" in self.focused())
        self.tab.key("Escape")
        self.tab.key("Tab")
        self.assertEqual([self.focused(), self.tab.evaluate(FOCUSED_IN_PROGRAM)], ["close-marks"] * 2)
        self.tab.key("Tab", shift=True)
        self.assertIn("cm-content", self.focused())
        self.assertEqual(self.tab.evaluate(FOCUSED_IN_PROGRAM), "")

    def test_the_focus_goes_to_the_marks_that_replace_the_editor_and_comes_back(self) -> None:
        self.open("write=grid", width=640, height=360, ratio=2)
        self.tab.wait_for(lambda: "cm-content" in self.focused())
        for _ in range(2):
            self.tab.key("Enter", ctrl=True)
            self.tab.wait_for(lambda: self.focused() == "edit-code")
            self.tab.key("Enter")
            self.tab.wait_for(lambda: "cm-content" in self.focused())
            self.tab.keys(["q", "q"])
            self.assertIn("qq", self.tab.evaluate("document.activeElement.textContent"))
            self.tab.keys(["Backspace"] * 2)

    def test_keys_alone_finish_the_lesson_and_each_result_is_announced(self) -> None:
        self.open()
        self.listen()
        self.tab.key("l")
        for number, (control, keys, result) in enumerate(LESSON, 1):
            self.assertIn(f"Lesson {number} of", self.take_said())
            self.tab_to(control)
            self.tab.keys(keys)
            self.wait_until_said(result)
            self.tab_to("next")
            self.tab.key("Enter")
        self.assertEqual(self.tab.evaluate("Module.ccall('web_finished_pages', 'number')") & 0xFFF, 0xFFF)


class Announcements(AccessCase):
    def test_a_hint_a_step_and_an_error_are_announced(self) -> None:
        self.open("lesson=4")
        self.listen()
        self.tab.key("ArrowRight")
        self.assertIn("Slide to the right", self.take_said())
        self.tab.evaluate("location.hash = 'method=wrong'")
        self.tab.wait_for(lambda: "wrong" in self.tab.evaluate("document.querySelector('#errors').textContent"))
        self.tab.evaluate("location.hash = 'method=brute&boxes=5&tool=replay&replay-step=1'")
        self.tab.settle()
        self.take_said()
        self.tab.key("n")
        said = self.take_said()
        self.assertTrue(said)
        self.assertIn(said, self.text().replace("\n", " "))

    def test_a_key_that_changes_the_method_or_the_boxes_is_answered(self) -> None:
        self.open(STILL)
        self.listen()
        for key, words in ("3", "Quadtree, on 1,000 boxes."), ("ArrowUp", "Quadtree, on 2,000 boxes."):
            self.tab.key(key)
            self.assertEqual(self.take_said(), words)

    def test_a_replay_that_plays_says_how_to_hear_its_steps(self) -> None:
        self.open(STILL)
        self.listen()
        self.tab.key("t")
        self.assertIn("The replay is playing. Pause it", self.take_said())

    def test_the_winner_of_the_race_is_announced(self) -> None:
        self.open("paused")
        self.listen()
        self.tab.key("u")
        self.wait_until_said("is fastest on 1,000 boxes.")
        self.assertIn("find the same pairs", self.take_said())

    def test_a_mark_is_announced(self) -> None:
        self.open("write=grid")
        self.tab.wait_for(lambda: "cm-content" in self.focused())
        self.listen()
        self.tab.key("Enter", ctrl=True)
        self.wait_until_said("cases pass")

    def test_figures_that_change_in_every_frame_are_not_announced_and_seldom_written(self) -> None:
        self.open("tool=find")
        self.listen()
        self.tab.key("Shift")
        seconds = self.tab.evaluate("""(async () => {
            const start = performance.now();
            while (window.changes < 2) await new Promise(requestAnimationFrame);
            return (performance.now() - start) / 1000;
        })()""")
        self.assertGreater(seconds, 0.9)
        self.assertEqual(self.take_said(), "")


class Settings(AccessCase):
    def address(self) -> str:
        return str(self.tab.evaluate("Module.ccall('web_address', 'string')"))

    def test_with_reduced_motion_it_opens_paused_and_can_be_played(self) -> None:
        for link in "", "figure":
            self.open(link)
            self.assertNotIn("paused", self.address())
            self.chromium.send("Emulation.setEmulatedMedia",
                               features=[{"name": "prefers-reduced-motion", "value": "reduce"}])
            self.tab.reload()
            self.assertIn("paused", self.address())
            self.click("pause")
            self.assertNotIn("paused", self.address())

    def test_a_touch_screen_shows_no_names_of_keys_until_one_is_pressed(self) -> None:
        self.open("lesson=1", width=820, height=1180, touch=True)
        self.assertNotIn("Esc", self.text())
        self.tab.key("r")
        self.assertIn("Esc", self.text())

    def test_the_browsers_zoom_enlarges_the_text(self) -> None:
        """Zoom gives the page fewer and larger CSS pixels. A button is as wide as its text."""
        self.open("lesson=1")
        widths = []
        for zoom in 1, 2:
            self.chromium.resize(1280 // zoom, 720 // zoom, zoom)
            self.tab.settle()
            self.tab.key("r")
            widths.append(zoom * self.tab.evaluate(f"{self.element('close-lesson')}.offsetWidth"))
        self.assertAlmostEqual(widths[1] / widths[0], 2, delta=0.1)
