"""Every small change of a beginner's kinds that can be made to a right answer."""
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

# The columns of a line from and to which text is replaced, and the new text.
Edit = tuple[int, int, str]
Mutation = Callable[[str], Iterator[Edit]]


@dataclass(frozen=True)
class Function:
    name: str
    lines: range


@dataclass(frozen=True)
class Mutant:
    task: str
    kind: str
    function: Function
    line: int
    changed_line: str
    source: str

    def __str__(self) -> str:
        return f'{self.task}, {self.function.name}, line {self.line}, {self.kind}: {self.changed_line.strip()}'


def find_functions(definition: re.Pattern[str], source: str) -> list[Function]:
    """The pattern matches a whole function, and its first group is the name."""
    def line_at(place: int) -> int:
        return source.count('\n', 0, place) + 1
    return [Function(match[1], range(line_at(match.start()), line_at(match.end()) + 1))
            for match in definition.finditer(source)]


def replacing(pattern: str, replacements: dict[str, list[str]]) -> Mutation:
    def edits(line: str) -> Iterator[Edit]:
        for match in re.finditer(pattern, line):
            for text in replacements[match[0]]:
                yield match.start(), match.end(), text
    return edits


def exchanging(*pairs: tuple[str, str]) -> Mutation:
    """Puts one word of a pair for the other, even within a name such as min_x."""
    others = {a: [b] for a, b in pairs} | {b: [a] for a, b in pairs}
    return replacing(f'(?<![a-z])({"|".join(others)})(?![a-z])', others)


def off_by_one(line: str) -> Iterator[Edit]:
    for match in re.finditer(r'\b\d+\b', line):
        for change in -1, 1:
            yield match.start(), match.end(), str(int(match[0]) + change)
    for match in re.finditer(r'for \(.*; .* <=? [^;\d]+(?=;)', line):
        yield match.end(), match.end(), ' - 1'


def leaving_early(line: str) -> Iterator[Edit]:
    """A jump in place of another, after a statement, or as the `else` of an `if`."""
    end = len(line.rstrip())
    statement = line.strip()
    for jump in 'return;', 'break;', 'continue;':
        if statement in ('return;', 'break;', 'continue;'):
            yield end - len(statement), end, jump
        elif statement == '}' and jump != 'continue;':
            yield end, end, f' else {jump}'
            yield end, end, f' {jump}'
        elif statement.endswith(';') and not statement.startswith('return') and jump == 'break;':
            yield end, end, f' {jump}'


def dropping(line: str) -> Iterator[Edit]:
    if line.rstrip().endswith(';'):
        yield 0, len(line), ''


def swapping_arguments(line: str) -> Iterator[Edit]:
    """Swaps neighbours in the arguments of a call, or in the values of an initialiser."""
    separators: list[list[int]] = []
    for column, letter in enumerate(line):
        if letter in '({':
            separators.append([column])
        elif letter == ',' and separators:
            separators[-1].append(column)
        elif letter in ')}' and separators:
            ends = separators.pop() + [column]
            for before, between, after in zip(ends, ends[1:], ends[2:]):
                yield before + 1, after, f'{line[between + 1:after]},{line[before + 1:between]}'


def without_comments(source: str) -> str:
    """Comments become spaces, and the text of strings becomes underscores, so that no column moves."""
    source = re.sub(r'/\*.*?\*/|//[^\n]*', lambda match: re.sub(r'.', ' ', match[0]), source, flags=re.DOTALL)
    return re.sub(r'"[^"\n]*"|`[^`\n]*`', lambda match: '_' * len(match[0]), source)


def make_mutants(task: str, source: str, functions: list[Function], table: dict[str, Mutation]) -> list[Mutant]:
    """Changes the functions' bodies, one place at a time. Many of the results do not compile."""
    lines = source.split('\n')
    code = without_comments(source).split('\n')
    made: dict[str, Mutant] = {}
    for function in functions:
        for number in function.lines[1:-1]:
            line = lines[number - 1]
            for kind, mutation in table.items():
                for start, end, text in mutation(code[number - 1]):
                    changed = line[:start] + text + line[end:]
                    whole = '\n'.join(lines[:number - 1] + [changed] + lines[number:])
                    moves_a_string = '__' in text
                    if changed.replace(' ', '') != line.replace(' ', '') and not moves_a_string:
                        made.setdefault(whole, Mutant(task, kind, function, number, changed, whole))
    return list(made.values())
