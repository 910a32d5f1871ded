#!/usr/bin/env -S python3 -B
"""Marks the JavaScript skeletons with their steps done in order, and right answers in other styles."""
import re
import tempfile
import unittest
from pathlib import Path

import js_language
from test_mutants import TASKS, mark

STYLES = js_language.ROOT / 'tests' / 'exercises' / 'styles'


def write_each_step(task: str, folder: Path) -> list[Path]:
    steps = len(re.findall(r'^// Step \d', js_language.whole_answer(task), re.MULTILINE))
    files = [folder / f'{done}.js' for done in range(steps + 1)]
    for done, file in enumerate(files):
        file.write_text(js_language.answer_up_to(task, done))
    return files


class RightAnswers(unittest.TestCase):
    def test_each_step_turns_more_cases_green_and_every_style_meets_the_task(self) -> None:
        for task in TASKS:
            with self.subTest(task), tempfile.TemporaryDirectory() as folder:
                steps = write_each_step(task, Path(folder))
                styles = sorted(STYLES.glob(f'{task}*.js'))
                self.assertTrue(styles)
                rows = mark(js_language, task, steps + styles)
                unfinished = len(steps) - 1
                for done in range(unfinished):
                    self.assertLess(int(rows[done]['passed']), int(rows[done + 1]['passed']), rows[done + 1])
                    self.assertRegex(rows[done]['message'], rf'\(step {done + 1}, line \d+\), which is still to do')
                for row in rows[unfinished:]:
                    self.assertEqual(row['met'], '1', row)


if __name__ == '__main__':
    unittest.main()
