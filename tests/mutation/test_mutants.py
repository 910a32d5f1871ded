#!/usr/bin/env -S python3 -B
"""Marks mutants of the answers. Each wrong one must be caught, and most messages must name the change."""
import argparse
import csv
import io
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Protocol

import c_language
import js_language
from mutants import Function, Mutant, Mutation, make_mutants

TASKS = ['grid', 'quadtree', 'sweep']
LEAST_NAMED = 8 / 10
MOST_MISNAMED = 1 / 20
MAX_SENTENCES = 4  # the headline, and a hint of three


class Language(Protocol):
    SUFFIX: str
    MARK_COMMAND: list[str]
    MUTATIONS: dict[str, Mutation]

    def whole_answer(self, task: str) -> str: ...
    def functions_of(self, source: str) -> list[Function]: ...
    def prepare_search(self, folder: Path) -> None: ...
    def is_wrong(self, file: Path) -> Optional[bool]: ...


LANGUAGES: dict[str, Language] = {'c': c_language, 'js': js_language}


@dataclass(frozen=True)
class Result:
    mutant: Mutant
    is_wrong: bool  # by the independent search
    is_caught: bool
    message: str

    def points_at_change(self) -> Optional[bool]:
        """None if the message names no place. A function that it blames counts before any line."""
        blamed = re.findall(r'(\w+) \((?:step \d+, )?line \d+\)', self.message)
        if blamed:
            return blamed == [self.mutant.function.name]
        lists = re.findall(r'[Ll]ines? (\d+(?:(?:, | and )\d+)*)', self.message)
        lines = [int(number) for number in re.findall(r'\d+', ' '.join(lists))]
        if not lines:
            return None
        return any(line in self.mutant.function.lines for line in lines)


def mark(language: Language, task: str, files: list[Path]) -> list[dict[str, str]]:
    marked = subprocess.run([*language.MARK_COMMAND, '--task', task, *map(str, files)],
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding='utf-8')
    rows = list(csv.DictReader(io.StringIO(marked.stdout)))
    if [row['file'] for row in rows] != [str(file) for file in files]:
        sys.exit(f'there is not a row for each file: {marked.stderr}')
    return rows


def try_task(language: Language, task: str, folder: Path, sample: Optional[int], seed: int) -> list[Result]:
    answer = language.whole_answer(task)
    mutants = make_mutants(task, answer, language.functions_of(answer), language.MUTATIONS)
    if sample:
        mutants = random.Random(seed).sample(mutants, min(sample, len(mutants)))
    unchanged = folder / f'{task}{language.SUFFIX}'
    unchanged.write_text(answer)
    if language.is_wrong(unchanged) is not False:
        sys.exit(f'the search fails the answer to {task} with no change')
    files = [folder / f'{task}-{number}{language.SUFFIX}' for number in range(len(mutants))]
    for file, mutant in zip(files, mutants):
        file.write_text(mutant.source)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(language.is_wrong, files))
    kept = [i for i, verdict in enumerate(verdicts) if verdict is not None]
    unchanged_row, *rows = mark(language, task, [unchanged] + [files[i] for i in kept])
    if unchanged_row['met'] != '1':
        sys.exit(f'the answer to {task} fails with no change: {unchanged_row["message"]}')
    return [Result(mutants[i], bool(verdicts[i]), row['met'] == '0', row['message']) for i, row in zip(kept, rows)]


def print_counts(name: str, results: list[Result]) -> None:
    wrong = [each for each in results if each.is_wrong]
    caught = [each for each in results if each.is_caught]
    pointing = [each.points_at_change() for each in caught]
    counts = [len(results), len(wrong), sum(each.is_caught for each in wrong),
              sum(not each.is_wrong for each in caught), pointing.count(True), pointing.count(False)]
    print(f'{name:10}' + ''.join(f'{count:13}' for count in counts), flush=True)


def find_faults(results: list[Result]) -> list[str]:
    caught = [each for each in results if each.is_caught]
    pointing = [each.points_at_change() for each in caught]
    faults = [f'wrong, but it passes: {each.mutant}' for each in results if each.is_wrong and not each.is_caught]
    faults += [f'the hint is too long: {each.message}' for each in caught
               if len(re.findall(r'[.?](?: |$)', each.message.partition(' Setting: ')[0])) > MAX_SENTENCES]
    if not caught or pointing.count(True) < LEAST_NAMED * len(caught):
        faults.append('too few messages name the change')
    if pointing.count(False) > MOST_MISNAMED * len(caught):
        faults.append('too many messages name a wrong place')
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--language', choices=LANGUAGES, default='c', help='js needs the build of ./run web')
    parser.add_argument('--task', action='append', choices=TASKS, help='all three, unless some are named')
    parser.add_argument('--sample', type=int, help='make only this many changes to each answer')
    parser.add_argument('--seed', type=int, default=1, help='of the sample')
    parser.add_argument('--verbose', action='store_true', help='print every mutant and its message')
    given = parser.parse_args()
    language = LANGUAGES[given.language]
    columns = ['mutants', 'wrong', 'caught', 'others fail', 'named', 'misnamed']
    print(' ' * 10 + ''.join(f'{column:>13}' for column in columns))
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as folder:
        language.prepare_search(Path(folder))
        for task in given.task or TASKS:
            of_task = try_task(language, task, Path(folder), given.sample, given.seed)
            print_counts(task, of_task)
            results += of_task
    print_counts('all', results)
    for each in results:
        if given.verbose or (each.is_caught and not each.points_at_change()):
            print(f'{each.mutant}\n    {"wrong" if each.is_wrong else "exact"}: {each.message}')
    faults = find_faults(results)
    if faults:
        sys.exit('\n'.join(faults))


if __name__ == '__main__':
    main()
