"""From the editor's Run to the marks, the replay and the method `mine`."""

import re
from pathlib import Path

from page_case import PAGE, PageCase, in_every_browser

GRADER = Path(__file__).parent.parent.parent / "src" / "grader"


def with_steps_done(task: str, count: int) -> str:
    """The skeleton, with the answer's functions for its first `count` steps."""
    source = (GRADER / "tasks" / f"{task}.js").read_text()
    answers = (GRADER / "answers" / f"{task}.js").read_text()
    for answer in list(re.finditer(r"^function (\w+)\(.*?^}", answers, re.S | re.M))[:count]:
        start = source.index(f"function {answer[1]}(")
        source = source[:start] + answer[0] + source[source.index("\n}", start) + 2:]
    return source


class Marking(PageCase):
    def words(self) -> str:
        return self.text().replace("\n", " ")

    def editor_text(self, selector: str) -> str:
        return str(self.tab.evaluate("[...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
                                     ".join('\\n')", f"#editor {selector}"))

    def step_states(self) -> list[str]:
        return list(self.tab.evaluate("[...document.querySelectorAll('#editor .steps button')]"
                                      ".map(each => each.dataset.state)"))

    def wait_for_editor(self) -> None:
        self.tab.wait_for(lambda: self.tab.evaluate("document.querySelector('#editor:not([hidden]) .cm-line')"))

    def open_code(self, task: str, source: str, **options: int) -> None:
        self.open(f"write={task}", **options)
        self.tab.evaluate("localStorage.setItem(arguments[0], JSON.stringify({source: arguments[1], undo: '', "
                          "version: 1}))", f"broadphase.code.{task}", source)
        self.tab.reload()
        self.wait_for_editor()

    def run_code(self, words: str) -> None:
        self.tab.driver.find_element("css selector", "#editor .run").click()
        self.tab.wait_for(lambda: self.tab.evaluate("document.querySelector('#editor .run[aria-busy=false]')"))
        self.tab.settle()
        self.assertIn(words, self.words())

    @in_every_browser
    def test_the_lesson_leads_to_the_editor_and_back(self) -> None:
        self.open("lesson=13")
        self.click("start-quadtree")
        self.wait_for_editor()
        self.run_code("Next: step 1")
        self.assertTrue(self.tab.address().endswith("#write=quadtree"))
        self.tab.back()
        self.wait_for_text("Lesson 13 of")
        self.tab.forward()
        self.wait_for_editor()

    @in_every_browser
    def test_a_right_answer_runs_as_mine_only_after_run(self) -> None:
        self.open_code("quadtree", with_steps_done("quadtree", 6))
        self.assertNotIn("cases pass", self.words())
        self.run_code("Well done")
        self.click("race")
        self.wait_for_text("All 7 find the same pairs")
        self.assertIn("compare their checks, and not their times", self.words())
        self.tab.key("k")
        self.wait_for_text("a link never carries code")
        self.tab.reload()
        self.assertNotIn("Mine", self.words())
        self.assertNotIn("cannot be opened", self.words())

    def test_a_wrong_answer_is_explained_printed_and_replayed(self) -> None:
        last_line = "  search(root, boxes);"
        source = with_steps_done("quadtree", 3).replace(last_line, f"  console.log('<b>', boxes.length);\n{last_line}")
        self.open_code("quadtree", source)
        self.run_code("collide, but were never checked")
        self.assertIn("Next: step 4", self.words())
        self.assertIn("function checkBelow", self.editor_text(".cm-line.marked"))
        self.assertRegex(self.editor_text(".printed pre"), r"^<b> \d+\s*$")
        self.click("all-cases", "case-12")
        self.click("replay")
        self.wait_for_text("quadtree.js")
        self.wait_for_text("members")
        self.assertNotIn("Task: quadtree", self.words())
        self.assertTrue(self.tab.evaluate("document.querySelector('#editor').hidden"))
        self.tab.key("Escape")
        self.wait_for_editor()

    @in_every_browser
    def test_a_reload_shows_the_last_score_and_runs_nothing(self) -> None:
        self.open_code("quadtree", with_steps_done("quadtree", 2))
        self.run_code("Next: step 3")
        score = re.findall(r"\d+ of \d+ cases pass", self.words())[0]
        steps = self.step_states()
        self.assertEqual(steps[:3], ["done", "done", "to do"])
        self.tab.reload()
        self.wait_for_text("That was your last run")
        self.assertIn(score, self.words())
        self.assertEqual(self.step_states(), steps)
        self.assertNotIn("Replay this case", self.words())
        self.tab.driver.find_element("css selector", "#editor .start-over").click()
        self.tab.reload()
        self.wait_for_text(score)
        self.assertEqual(set(self.step_states()), {"not judged"})

    def test_a_damaged_score_is_left_out(self) -> None:
        self.open("write=grid")
        for score in "pp<b>", "p" * 49:
            self.tab.evaluate("sessionStorage.setItem('broadphase.marks.grid', JSON.stringify("
                              "{source: '', score: arguments[0], steps: '?', version: 1}))", score)
            self.tab.reload()
            self.wait_for_text("Write your own grid")
            self.assertNotIn("cases pass", self.words())

    def test_a_click_on_the_scores_bar_shows_that_case(self) -> None:
        self.open_code("quadtree", with_steps_done("quadtree", 0))
        self.run_code("Boxes 0 and 1 collide")
        x, y = self.place_of("score")
        self.tab.click(x - 285, y)
        self.tab.wait_for(lambda: "Boxes 0 and 1 collide" not in self.words())
        first_case = self.words()
        self.click("score")
        self.tab.wait_for(lambda: self.words() != first_case)
        self.click("all-cases", "case-3")
        self.wait_for_text("Boxes 0 and 1 collide")

    def test_a_phone_shows_the_code_or_the_marks(self) -> None:
        self.open_code("quadtree", with_steps_done("quadtree", 0), width=390, height=664, touch=True)
        sizes = self.tab.evaluate("[...document.querySelectorAll('#editor :is(button, select):not([hidden])')]"
                                  ".map(each => Math.min(each.offsetWidth, each.offsetHeight))")
        self.assertGreaterEqual(min(sizes), 44)
        self.assertFalse(self.tab.evaluate("document.querySelector('#editor kbd').checkVisibility()"))
        self.run_code("Boxes 0 and 1 collide")
        self.assertTrue(self.tab.evaluate("document.querySelector('#editor').hidden"))
        self.tab.evaluate("window.clicks = 0, addEventListener('click', () => clicks++, true)")
        self.tap("edit-code")
        self.wait_for_editor()
        self.tab.settle()
        self.assertEqual(self.tab.evaluate("clicks"), 0, "the browser's click could land on the editor")
        self.assertIn("function checkOwnBoxes", self.editor_text(".cm-line.marked"))
        self.tap("show-marks", "all-cases")
        self.wait_for_text("two boxes that overlap")

    def test_a_phone_keeps_the_code_on_show_if_it_does_not_run(self) -> None:
        self.open_code("empty", "function findPairs(boxes) {\n  let a = ;\n}\n", width=390, height=664, touch=True)
        self.run_code("Line 2")
        self.assertFalse(self.tab.evaluate("document.querySelector('#editor').hidden"))

    def test_a_right_answer_shows_what_it_printed_in_a_small_case(self) -> None:
        source = with_steps_done("sweep", 2).replace("  spans.sort(", "  console.log(boxes.length);\n  spans.sort(")
        self.open_code("sweep", source)
        self.run_code("Well done")
        self.assertRegex(self.editor_text(".printed pre"), r"^\d\d\s*$")
        self.assertIn("one small case", self.editor_text(".printed h2"))

    def test_a_syntax_error_names_its_line(self) -> None:
        self.open_code("empty", "function findPairs(boxes) {\n  let a = ;\n}\n")
        self.run_code("Line 2")
        self.assertEqual(self.editor_text(".cm-line.marked"), "  let a = ;")

    def test_an_endless_loop_names_its_line_and_its_replay_ends(self) -> None:
        self.open_code("empty", "function findPairs(boxes) {\n  try {\n    while (true) {}\n  } catch {}\n}\n")
        self.run_code("line 3")
        self.click("replay")
        self.tab.key("Escape")
        self.wait_for_editor()

    def test_a_site_that_forbids_the_worker_is_named_as_the_cause(self) -> None:
        policy = "script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src 'none'"
        address = self.site.add("strict.html", PAGE.read_text(), {"Content-Security-Policy": policy})
        self.tab.open(f"{address}#write=grid")
        self.wait_for_editor()
        self.run_code("worker-src blob:")
        self.tab.take_complaints()
