"""The address, the browser's history, and what outlives a reload."""

import json

from page_case import STILL, PageCase, in_every_browser

# What a page stored in version 1 of the format. Every later page must open it whole.
VERSION_1_PREFERENCES = {"theme": "light", "textScale": 1.25, "finishedPages": 5, "version": 1}
VERSION_1_TAB: dict[str, object] = {
    "visit": "0.5", "address": "", "view": "lesson=3", "hasDrawing": True, "isUnsaved": True, "version": 1,
    "userView": "drawn=2&method=sweep&paused&edited&drawing="
                "eJwlyDsKgDAURcE-q3hge5CbpzFZkIWFIFjks3sDMt0s1p73Pk1T9CLLrtAZNC5qp44QhYtN7GIKSWviEFmUfz5Jsw9g"}


class Remembering(PageCase):
    def wait_for_link(self, part: str) -> None:
        self.tab.wait_for(lambda: part in self.tab.address().partition("#")[2])

    def draw_boxes(self, count: int) -> None:
        self.click("edit", "clear")
        for i in range(count):
            self.tab.drag(500 + 100 * i, 300, 560 + 100 * i, 360)

    def stored(self, area: str, key: str) -> str:
        return str(self.tab.evaluate(f"{area}.getItem('broadphase.{key}')"))

    def store(self, area: str, key: str, text: str) -> None:
        self.tab.evaluate(f"{area}.setItem('broadphase.{key}', arguments[0])", text)

    def leave_for_a_plain_page(self) -> None:
        self.tab.go(self.site.url("licences.txt"), waits=False)

    def is_light(self) -> bool:
        return bool(self.tab.screenshot().getpixel((2, 2))[0] > 200)

    @in_every_browser
    def test_a_reload_keeps_the_view_the_theme_and_the_text_size(self) -> None:
        self.open(STILL)
        steps = self.tab.evaluate("history.length")
        self.click("quadtree", "more", "theme")
        for key in ("ArrowRight", "+"):
            self.tab.key(key)
        self.wait_for_link("method=quadtree&capacity=6")
        self.assertEqual(self.tab.evaluate("history.length"), steps)
        self.assertNotIn("theme", self.tab.address())
        place = self.place_of("more")
        self.tab.reload()
        self.assertIn("Quadtree", self.text())
        self.assertTrue(self.is_light())
        self.assertEqual(self.place_of("more"), place)

    def test_a_reload_keeps_a_replay_step_that_the_address_does_not_have_yet(self) -> None:
        self.open("boxes=12&tool=replay&replay-step=1")
        for _ in range(5):  # the first step is written at once, and the others wait for a second
            self.tab.key("n")
        self.tab.reload()
        self.assertIn("replay-step=6", self.tab.evaluate("Module.ccall('web_address', 'string')"))

    @in_every_browser
    def test_back_and_forward_turn_the_lessons_pages(self) -> None:
        self.open("method=sweep&paused")
        self.click("lesson", "next")
        self.tab.key("ArrowRight")
        self.wait_for_text("the red pair is still found")
        self.click("next")
        self.tab.back()
        self.wait_for_text("the red pair is still found")
        self.tab.reload()
        self.wait_for_text("the red pair is still found")
        self.tab.forward()
        self.wait_for_text("Lesson 3 of")
        for words in ("Lesson 2 of", "Lesson 1 of", "Axis"):
            self.tab.back()
            self.wait_for_text(words)
        self.assertEqual(json.loads(self.stored("localStorage", "preferences"))["finishedPages"], 2)

    @in_every_browser
    def test_an_unsaved_drawing_outlives_a_reload_behind_the_lesson(self) -> None:
        self.open("paused")
        self.draw_boxes(2)
        self.tab.key("l")
        self.tab.reload()
        self.wait_for_text("Lesson 1 of")
        self.assertTrue(self.has_unsaved_work())
        self.tab.key("Escape")
        self.assertEqual(len(self.saved_boxes()), 2)

    def test_back_from_another_link_gives_the_latest_drawing_still_unsaved(self) -> None:
        self.open("paused")
        self.draw_boxes(3)
        for reloads in (False, True):
            self.tab.evaluate("location.hash = 'boxes=30'")
            self.wait_for_text("were replaced")
            if reloads:
                self.tab.reload()
            self.tab.back()
            self.wait_for_link("drawn=3")
            self.assertNotIn("were replaced", self.text())
            self.assertEqual(self.tab.evaluate("Module.ccall('web_is_user_drawing_unsaved', 'number')"), 1)

    def test_two_tabs_keep_their_own_drawings(self) -> None:
        tabs = []
        for count in (1, 3):
            tabs.append(self.open("paused", keeps_tabs=count > 1))
            self.draw_boxes(count)
        for tab, count in zip(tabs, (1, 3)):
            self.tab.switch_to_tab(tab)
            self.tab.reload()
            self.assertEqual(len(self.saved_boxes()), count)

    def test_a_drawing_that_is_too_large_for_a_link_outlives_a_reload(self) -> None:
        self.open("paused&boxes=10000&tool=edit")
        self.tab.drag(600, 300, 660, 360)
        self.tab.key("k")
        self.wait_for_text("do not fit in a link")
        before = self.saved_boxes()
        self.tab.reload()
        self.assertEqual(self.saved_boxes(), before)

    def test_a_drawing_outlives_a_reload_that_began_before_the_address_was_updated(self) -> None:
        self.open("paused")
        self.draw_boxes(2)
        self.wait_for_link("drawn=2")
        self.tab.evaluate("addEventListener('pagehide', () => {"
                          "  const tab = JSON.parse(sessionStorage.getItem('broadphase.tab'));"
                          "  sessionStorage.setItem('broadphase.tab', JSON.stringify({...tab, address: 'newer'}));"
                          "})")
        self.tab.evaluate("history.replaceState(history.state, '', '#paused')")
        self.tab.reload()
        self.assertEqual(len(self.saved_boxes()), 2)

    def test_fields_may_follow_a_question_mark(self) -> None:
        self.tab.open(self.site.url() + "?utm_source=x&method=Quadtree#paused=true")
        self.assertIn("Capacity", self.text())
        self.tab.key("4")
        self.wait_for_link("method=sweep")
        self.assertIn("?utm_source=x#", self.tab.address())

    def test_version_1_of_the_storage_opens_whole(self) -> None:
        self.open()
        self.leave_for_a_plain_page()
        self.store("localStorage", "preferences", json.dumps(VERSION_1_PREFERENCES))
        self.store("sessionStorage", "tab", json.dumps(VERSION_1_TAB))
        self.tab.go(self.site.url())
        self.assertTrue(self.is_light())
        self.assertEqual(self.tab.evaluate("Module.ccall('web_finished_pages', 'number')"), 5)
        self.assertEqual(self.tab.evaluate("Module.ccall('web_chosen_text_scale', 'number')"), 1.25)
        self.tab.key("z", ctrl=True)
        self.assertEqual([row.split(",")[:4] for row in self.saved_boxes()],
                         [["10", "20", "30", "40"], ["50.5", "60", "70", "80"]])

    def test_damaged_storage_costs_only_the_remembering(self) -> None:
        damaged_tab = dict(VERSION_1_TAB, userView="drawn=2&drawing=AAAA")
        silly_preferences = {"theme": "<b>", "textScale": 1e99, "finishedPages": -1.5, "version": 1}
        self.open()
        for text in ("{", "7", '{"version":1}', json.dumps(damaged_tab), json.dumps(silly_preferences)):
            self.leave_for_a_plain_page()
            self.store("localStorage", "preferences", text)
            self.store("sessionStorage", "tab", text)
            self.tab.go(self.site.url() + "#method=sweep")
            self.assertIn("Axis", self.text())
            self.assertNotIn("cannot be opened", self.text())

    def test_full_storage_costs_only_the_remembering(self) -> None:
        self.open("paused")
        self.tab.evaluate("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }")
        self.draw_boxes(2)
        self.click("more", "theme")
        self.wait_for_link("drawn=2")
        self.tab.reload()
        self.assertEqual(len(self.saved_boxes()), 2)

    def test_what_a_later_version_stored_is_left_alone(self) -> None:
        later = '{"version":2,"theme":{"name":"sepia"}}'
        self.open()
        self.store("localStorage", "preferences", later)
        self.click("more", "theme")
        self.tab.reload()
        self.assertEqual(self.stored("localStorage", "preferences"), later)
