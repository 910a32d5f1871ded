"""The answers in JavaScript, the changes that are made to them, and the search that says which are wrong."""
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

from mutants import (Edit, Function, Mutation, dropping, exchanging, find_functions, leaving_early, off_by_one,
                     replacing, swapping_arguments)

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
GRADER = ROOT / 'src' / 'grader'
ESBUILD = ROOT / 'src' / 'platform' / 'web' / 'node_modules' / '.bin' / 'esbuild'
SUFFIX = '.js'
MARK_COMMAND = [str(ROOT / 'run'), 'mark']


def misspelling(line: str) -> Iterator[Edit]:
    """A field such as box.maxX, written as C has it."""
    for match in re.finditer(r'(?<=\.m(?:in|ax|id))[XY]\b', line):
        yield match.start(), match.end(), f'_{match[0].lower()}'


MUTATIONS: dict[str, Mutation] = {
    'a comparison': replacing(r'(?<= )([<>]=?|[=!]==)(?= )', {
        '<': ['<=', '>'], '<=': ['<', '>='], '>': ['>=', '<'], '>=': ['>', '<='], '===': ['!==', '='],
        '!==': ['===']}),
    'a bound': off_by_one,
    'an operator': replacing(r'(?<= )[-+/%](?= )', {'+': ['-'], '-': ['+'], '/': ['%'], '%': ['/']}),
    'min for max': exchanging(('min', 'max'), ('begin', 'end')),
    'x for y': exchanging(('x', 'y'), ('column', 'row'), ('columns', 'rows'), ('width', 'height')),
    'X for Y': replacing(r'(?<=[a-z])[XY]\b', {'X': ['Y'], 'Y': ['X']}),
    '&& for ||': replacing(r'&&|\|\|', {'&&': ['||'], '||': ['&&']}),
    'return, break or continue': leaving_early,
    'a dropped line': dropping,
    'swapped arguments': swapping_arguments,
    'a misspelt field': misspelling,
    'in for of': replacing(r'(?<= )of(?= )', {'of': ['in']}),
    'a wrong declaration': replacing(r'\blet ', {'let ': ['', 'const ']}),
    'a wrong rounding': replacing(r'Math\.floor', {'Math.floor': ['', 'Math.round']}),
}

DEFINITION = re.compile(r'^function (\w+)\(.*?^\}', re.MULTILINE | re.DOTALL)


def answer_up_to(task: str, last_step: Optional[int]) -> str:
    """The skeleton with that many of its steps done, or with all of them."""
    answers = list(DEFINITION.finditer((GRADER / 'answers' / f'{task}.js').read_text()))
    steps = {match[1]: match[0] for match in answers[:last_step]}
    return DEFINITION.sub(lambda match: steps.get(match[1], match[0]), (GRADER / 'tasks' / f'{task}.js').read_text())


def whole_answer(task: str) -> str:
    return answer_up_to(task, None)


def functions_of(source: str) -> list[Function]:
    return find_functions(DEFINITION, source)


def prepare_search(folder: Path) -> None:
    subprocess.run([ESBUILD, HERE / 'search.ts', '--format=iife', '--log-level=error',
                    f'--outfile={folder / "search.js"}'], check=True)


def is_wrong(file: Path) -> Optional[bool]:
    """Whether search.ts finds a wrong pair, an exception or an endless loop. None if the file does not parse."""
    script = f'const source = {json.dumps(file.read_text())};\n{(file.parent / "search.js").read_text()}'
    searched = subprocess.run(['sh', '-c', 'ulimit -c 0; ulimit -t 4; exec node --max-old-space-size=128'],
                              input=script, capture_output=True, encoding='utf-8')
    if searched.stdout == 'unparsed\n':
        return None
    return searched.stdout != 'exact\n'
