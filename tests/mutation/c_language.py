"""The answers in C, the changes that are made to them, and the search that says which are wrong."""
import re
import subprocess
from pathlib import Path
from typing import Optional

from mutants import (Function, Mutation, dropping, exchanging, find_functions, leaving_early, off_by_one,
                     replacing, swapping_arguments)

HERE = Path(__file__).resolve().parent
GRADER = HERE.parent.parent / 'src' / 'grader'
SUFFIX = '.c'
MARK_COMMAND = ['broadphase', 'mark']

MUTATIONS: dict[str, Mutation] = {
    'a comparison': replacing(r'(?<= )([<>]=?|[=!]=)(?= )', {
        '<': ['<=', '>'], '<=': ['<', '>='], '>': ['>=', '<'], '>=': ['>', '<='], '==': ['!='], '!=': ['==']}),
    'a bound': off_by_one,
    'an operator': replacing(r'(?<= )[-+/%](?= )', {'+': ['-'], '-': ['+'], '/': ['%'], '%': ['/']}),
    'min for max': exchanging(('min', 'max'), ('begin', 'end')),
    'x for y': exchanging(('x', 'y'), ('column', 'row'), ('columns', 'rows'), ('width', 'height')),
    '&& for ||': replacing(r'&&|\|\|', {'&&': ['||'], '||': ['&&']}),
    'return, break or continue': leaving_early,
    'a dropped line': dropping,
    'swapped arguments': swapping_arguments,
}

DEFINITION = re.compile(r'^\w[^\n(;]*?(\w+)\([^\n;]*\) \{\n.*?^\}', re.MULTILINE | re.DOTALL)

# A mutant that a compiler would refuse, or warn of for a wrong type, is left out.
STRICT = ['-Werror=implicit-function-declaration', '-Werror=return-type', '-Werror=int-conversion',
          '-Werror=incompatible-pointer-types']


def whole_answer(task: str) -> str:
    steps = {match[1]: match[0] for match in DEFINITION.finditer((GRADER / 'answers' / f'{task}.txt').read_text())}
    return DEFINITION.sub(lambda match: steps.get(match[1], match[0]), (GRADER / 'tasks' / f'{task}.c').read_text())


def functions_of(source: str) -> list[Function]:
    return find_functions(DEFINITION, source)


def prepare_search(folder: Path) -> None:
    subprocess.run(['cc', '-O2', '-c', HERE / 'search.c', '-o', folder / 'search.o'], check=True)


def is_wrong(file: Path) -> Optional[bool]:
    """Whether search.c finds a wrong pair, a crash or an endless loop. None if the file does not compile."""
    program = file.with_suffix('.search')
    compiled = subprocess.run(['cc', *STRICT, '-I', str(HERE), str(file), str(file.parent / 'search.o'),
                               '-o', str(program)], stderr=subprocess.DEVNULL)
    if compiled.returncode != 0:
        return None
    return subprocess.run([program], capture_output=True).returncode != 0
