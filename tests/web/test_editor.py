"""The editor's panel: typing, what keeps the code, and files."""

import json
from pathlib import Path
from typing import Any

from browser import NAMED_KEYS
from page_case import STILL, PageCase, in_every_browser

ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
FILL_STORAGE = """(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
        try { for (;;) localStorage.setItem(localStorage.length, 'x'.repeat(size)); } catch {}
    }
})()"""

# What a page stored in version 1 of the format. Every later page must open it.
VERSION_1_CODE = {"source": "// Task: grid\nlet kept;", "undo": "", "version": 1}


class EditorCase(PageCase):
    def open_editor(self, task: str = "quadtree", **options: Any) -> str:
        tab = self.open(f"write={task}", **options)
        self.wait_for_editor()
        return tab

    def wait_for_editor(self) -> None:
        self.tab.wait_for(lambda: self.tab.evaluate("document.querySelector('#editor:not([hidden]) .cm-line')"))
        self.tab.settle()

    def reload(self) -> None:
        self.tab.reload()
        self.wait_for_editor()

    def part(self, selector: str) -> Any:
        return self.tab.driver.find_element("css selector", f"#editor {selector}")

    def press(self, selector: str) -> None:
        self.part(selector).click()
        self.tab.settle()

    def type(self, text: str) -> None:
        self.tab.actions().send_keys(text).perform()
        self.tab.settle()

    def code(self) -> str:
        """The lines that are in view, and some around them."""
        return "\n".join(self.texts(".cm-line"))

    def texts(self, selector: str) -> list[str]:
        return list(self.tab.evaluate(
            "[...document.querySelectorAll(arguments[0])].map(each => each.textContent)", f"#editor {selector}"))

    def file(self, name: str, data: bytes) -> Path:
        path = self.tab.folder / name
        path.write_bytes(data)
        return path

    def wait_for_notice(self, words: str) -> None:
        self.tab.wait_for(lambda: words in self.part(".notice").text)


class Typing(EditorCase):
    @in_every_browser
    def test_typed_code_and_its_undo_outlive_a_reload(self) -> None:
        self.open_editor()
        self.type("let typed;")
        self.assertFalse(self.tab.evaluate(ASKS_BEFORE_LEAVING))
        self.reload()
        self.assertTrue(self.code().startswith("let typed;// Task: quadtree"))
        self.press(".start-over")
        self.reload()
        self.assertTrue(self.code().startswith("// Task: quadtree"))
        self.press(".undo")
        self.assertTrue(self.code().startswith("let typed;"))
        self.tab.key("z", ctrl=True)
        self.assertFalse(self.code().startswith("let typed;"))
        self.assertNotIn("cases pass", self.text())

    @in_every_browser
    def test_keys_are_the_editors_until_the_canvas_is_clicked(self) -> None:
        self.open_editor()
        before = self.text()
        self.type("hl+")
        self.tab.key("Tab")
        self.type(NAMED_KEYS["Escape"] + NAMED_KEYS["Tab"])
        self.assertEqual(self.text(), before)
        self.assertFalse(self.tab.evaluate("document.activeElement.isContentEditable"))
        self.press(".cm-line")
        self.tab.key("s", ctrl=True)
        self.assertTrue(self.tab.take_download("quadtree.js").startswith(b"  hl+// Task: quadtree\n"))
        self.tab.click(950, 650)
        self.assertFalse(self.tab.evaluate("document.activeElement.isContentEditable"))
        self.tab.key("Escape")
        self.tab.wait_for(lambda: not self.part("header").is_displayed())

    def test_the_editor_is_not_made_until_it_is_opened(self) -> None:
        self.open(STILL)
        self.assertEqual(self.tab.evaluate("[typeof editor, document.fonts.size]"), ["undefined", 0])

    def test_each_task_has_its_own_code_and_a_step_is_gone_to(self) -> None:
        self.open(STILL)
        self.tab.evaluate("localStorage.setItem('broadphase.code.grid', arguments[0])", json.dumps(VERSION_1_CODE))
        self.open_editor()
        self.assertEqual(self.texts(".steps button"), [f"Step {number}" for number in range(1, 7)])
        self.press(".steps button[value='5']")
        self.type("\nlet here;")
        self.assertIn("function shouldSplit(leaf) {\n  let here;\n", self.code())
        self.press("option[value=grid]")
        self.assertEqual(self.code(), VERSION_1_CODE["source"])
        self.press("option[value=quadtree]")
        self.assertIn("let here;", self.code())

    def test_the_mark_follows_edits_and_leaves_the_cursor(self) -> None:
        self.open_editor("empty")
        self.tab.key("a", ctrl=True)
        self.type("function findPairs() {\nmissing();\n}")
        self.tab.key("Enter", ctrl=True)
        self.tab.wait_for(lambda: self.texts(".cm-line.marked") == ["  missing();"])
        self.type(" // end")
        self.tab.key("a", ctrl=True)
        self.tab.key("ArrowLeft")
        self.type("\n\n")
        self.assertEqual(self.code(), "\n\nfunction findPairs() {\n  missing();\n} // end")
        self.assertEqual(self.texts(".marked"), ["4", "  missing();"])

    def test_a_phone_shows_every_button_and_runs(self) -> None:
        self.open_editor(width=390, height=844, touch=True)
        for name in "select", ".open", ".download", ".start-over", ".run":
            area = self.part(name).rect
            self.assertTrue(0 < area["x"] < 390 - area["width"], name)
        self.chromium.touch([(area["x"] + 10, area["y"] + 10)])
        self.wait_for_text("cases pass")


class Keeping(EditorCase):
    def test_a_second_tab_is_followed_and_one_undo_takes_all_its_edits_back(self) -> None:
        first = self.open_editor()
        self.type("first")
        self.open_editor(keeps_tabs=True)
        self.assertTrue(self.code().startswith("first"))
        self.tab.key("a", ctrl=True)
        self.type("second")
        self.tab.key("ArrowLeft")
        self.type("!")
        self.tab.switch_to_tab(first)
        self.tab.wait_for(lambda: self.code() == "secon!d")
        self.wait_for_notice("Another tab")
        self.press(".undo")
        self.assertTrue(self.code().startswith("first// Task"))

    def test_with_full_storage_it_says_so_and_leaving_asks_until_a_download(self) -> None:
        self.open_editor()
        self.tab.evaluate(FILL_STORAGE)
        self.type("a")
        self.assertIn("not keeping your code", self.part(".warning").text)
        self.assertTrue(self.tab.evaluate(ASKS_BEFORE_LEAVING))
        self.press(".download")
        self.tab.take_download("quadtree.js")
        self.assertFalse(self.tab.evaluate(ASKS_BEFORE_LEAVING))
        self.tab.evaluate("localStorage.clear()")
        self.type("b")
        self.assertEqual(self.part(".warning").text, "")

    def test_a_sandboxed_frame_claims_neither_storage_nor_a_download(self) -> None:
        frame = f'<iframe src="{self.site.url()}#write=grid" width=1200 height=680 sandbox=allow-scripts></iframe>'
        self.tab.open(self.new_site().add("host.html", frame), waits=False)
        self.tab.enter_frame()
        self.wait_for_editor()
        self.assertFalse(self.tab.evaluate("document.hasFocus()"))
        self.press(".cm-line")
        self.type("a")
        self.assertIn("not keeping your code", self.part(".warning").text)
        self.press(".download")
        self.wait_for_notice("was asked to download grid.js")
        self.assertTrue(self.tab.evaluate(ASKS_BEFORE_LEAVING))
        self.assertEqual([each for each in self.tab.take_complaints() if "allow-downloads" not in each], [])


class Files(EditorCase):
    def test_a_dropped_file_opens_its_task_unrun_and_can_be_undone(self) -> None:
        self.open(STILL)
        self.chromium.drop(self.file("<b>a.js", b"// Task: sweep\r\nlet dropped;"))
        self.wait_for_editor()
        self.assertEqual(self.part("select").get_attribute("value"), "sweep")
        self.wait_for_notice("Opened <b>a.js")
        self.chromium.drop(self.file("b.js", b"let onTheCode;"))
        self.wait_for_notice("Opened b.js")
        self.assertEqual(self.code(), "let onTheCode;")
        self.press(".undo")
        self.assertEqual(self.code(), "// Task: sweep\nlet dropped;")
        self.assertNotIn("cases pass", self.text())
        self.assertEqual(self.part(".run").get_attribute("aria-busy"), "false")

    def test_a_bad_file_is_explained_and_changes_nothing(self) -> None:
        self.open(STILL)
        self.chromium.drop(self.file("empty.js", b""))
        self.wait_for_text("empty.js was not opened: it is empty")
        self.open_editor()
        before = self.code()
        for name, data, cause in (("huge.js", b" " * 200_001, "larger than 200 KB"), ("a.js", b"\x89PNG\0", "not text"),
                                  ("a.c", b"int a;", "does not end in .js")):
            self.part("input").send_keys(str(self.file(name, data)))
            self.wait_for_notice(cause)
            self.assertEqual(self.code(), before)
