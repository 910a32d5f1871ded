"""What the grader says about JavaScript, under Node.js. No browser is needed, so test.sh runs it once."""
import csv
import io
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MARKER = Path(os.environ['PAGE']).with_name('mark.cjs')
WORDS_OF_C = r'find_pairs|draw_cell|draw_sweep|static|lend|min_x|ex->|\(ex|compile|\$\$'

BRUTE_FORCE = '''
  for (let a = 0; a < boxes.length; a++) {
    for (let b = a + 1; b < boxes.length; b++) {
      if (check(a, b)) report(a, b);
    }
  }
'''

# The body of findPairs, and what the message must say. @ stands for the line that ends in //.
MISTAKES = [
    ('let a = (1 + ; //', 'has an error, on line @: ";" was not expected here; the ( on line @'),
    ('  if (world) { //\n    check(0, 1);', 'on line @: this { is never closed'),
    ('int a = 0; //', 'on line @: JavaScript has no int'),
    ('top = 3; //', 'on line @: top is not declared here'),
    ('{ let i; }\nboxes[i]; //', 'on line @: i is not declared here'),
    ('drawcell(world, 0, 0); //', 'you may mean drawCell'),
    ('import("fs"); //', 'on line @: import and export cannot be used'),
    ('boxes.forEach(async () => {}); //', 'on line @: async and await cannot be used'),
    ('setTimeout(() => {}); //', 'on line @: setTimeout cannot be used'),
    ('function f() {\nthrow new Error("oh"); //\n}\nf();',
     'On line @, it threw Error: oh. That was called from line 5'),
    ('try {\nthrow 1; //\n} finally {\nworld.minX;\n}', 'On line @, it threw 1'),
    ('const a = 1;\na++; //', 'On line @, it assigns to a constant'),
    ('a; //\nlet a;', 'is used before the let or const that declares it has run'),
    ('const f = () => {\nreturn {};\n};\nf().a.b; //', 'On line @, there is no f().a.b, because f().a is undefined'),
    ('const node = {kids: []};\nfor (const k of node.kid); //', 'On line @, an array is needed'),
    ('[].psuh(1); //', 'On line @, [].psuh is not a function; you may mean push'),
    ('while (true) { //\nfor (let i = 0; i < 9; i++) {\n}\n}', 'keeps running the loop on line @'),
    ('for (const a of [1]) {\nfor (;;); //\n}', 'keeps running the loop on line @'),
    ('try {\nfor (;;); //\n} catch {\nreturn;\n} finally {\nreturn;\n}', 'keeps running the loop on line @'),
    ('try {\nworld.a.b; //\n} catch {}', 'On line @, a box has no field a; it has only minX'),
    ('for (;;) try { JSON.parse("{"); } catch {} //', 'keeps running the loop on line @'),
    ('for (;;) console.log("a".repeat(1000)); //', 'keeps running the loop on line @'),
    ('function f() {\ntry { f(); } catch { f(); } //\n}\nf();', 'The calls on line @ go on for ever'),
    ('const all = [];\nfor (;;) all.push({}); //', 'the array on line @ keeps growing'),
    ('let all = [1];\nfor (;;) all = all.concat(all); //', 'line @'),
    ('let all = [1];\nfor (;;) all = [...all, ...all]; //', 'line @'),
    ('const all = [];\nfor (;;) all.unshift(1); //', 'line @'),
    ('let text = "a";\nfor (;;) text += text; //', 'On line @, an array or a string gets a length of'),
    ('new Array(1e9).fill(0); //', 'On line @, an array or a string gets a length of 1,000,000,000'),
    ('Array.from({length: 1e9}); //', 'On line @, an array or a string gets a length of'),
    ('new Array(2.5); //', 'On line @, the length of an array must be a whole number'),
    ('if (boxes.length > 1) check(0, 0.5); //', 'check(0, 0.5) on line @ has a bad index: it got 0.5'),
    ('if (boxes.length > 1 &&\ncheck(0)) {} //', 'on line @ has a bad index: it got undefined'),
    ('for (const i in boxes) check(i, i); //', 'on line @ has a bad index: it got the string "0"'),
    ('for (const box of boxes) report(box, box); //', 'on line @ has a bad index: it got a box'),
    ('for (const box of boxes) boxes[box]; //', 'On line @, the index in boxes[box] is a box'),
    ('check(0, 1); //', 'check(0, 1) on line @ has a bad index: there are no boxes'),
    ('const a = [1,\nworld.max_x]; //', 'On line @, a box has no field max_x; you may mean maxX'),
    ('const {max_x} = world; //', 'On line @, a box has no field max_x'),
    ('const {minX} = boxes[9999]; //', 'On line @, no fields can be taken, because boxes[9999] is undefined'),
    ('const node = {midX: 1};\nconst {midx} = node; //', 'On line @, node has no field midx; you may mean midX'),
    ('for (const {max_x} of [world]); //', 'On line @, a box has no field max_x'),
    ('const node = {depth: 0};\nnode.detph < 3; //', 'On line @, node has no field detph; you may mean depth'),
    ('const node = {count: 0};\nnode.cont++; //', 'On line @, node has no field cont; you may mean count'),
    ('boxes.sort((a, b) => a.minX - b.minX); //', 'On line @, it changes boxes'),
    ('world.id = 1; //', 'On line @, it changes a box'),
    ('[2, 1].sort((a, b) => a > b); //', 'On line @, the function given to sort returns'),
    ('drawCell({minX: 0, minY: 0, maxx: 1, maxY: 1}, 0, 0); //',
     'On line @, the area given to drawCell has a field maxx'),
    ('findPairs.calls = (findPairs.calls ?? 0) + 1;\nif (findPairs.calls > 1) return;' + BRUTE_FORCE,
     'so a global variable is probably left over from the first.'),
    ('1 < maxDepth; //', 'On line @, maxDepth is a function, but is used as a number; call it with brackets'),
    ('1 === maxDepth; //', 'On line @, maxDepth is a function'),
    ('for (const child in [{}]) child.members; //', 'On line @, child is the string "0", so child.members is'),
    ('helper(); //', 'on line @: helper is not declared here; check its spelling, or write a function'),
    ('[].sort(byBegin); //', 'on line @: byBegin is not declared here; check its spelling, or write a function'),
    ('if (world); //', 'on line @: the ; straight after if (...) ends the if'),
    ('function f() {\nf(); //\n}\nf();', 'Its calls go too deep. The calls on line @'),
]

# It throws if the instrumenting has changed what any of this means.
RIGHT_IDIOMS = '''
  const same = (a, b) => { if (a !== b) throw new Error(`${a} is not ${b}`) }
  const node = {list: [[1, 2], [3, 4]], next: null}, seen = {}, counts = []
  if (node.children || world.children || seen[3] !== undefined || node.next?.next.next) throw 0
  counts[2] = (counts[2] || 0) + 1; counts[3] = counts[3] + 1 || 1; counts[4] ??= 5; counts[4] *= counts[2] + 1
  same(counts.join(), ',,1,1,10')
  same(node.list[node.list[0][0]][node.list[0][0]]++, 4)
  same('is ' + node.missing, 'is undefined');
  [node.list[0], node.list[1]] = [node.list[1], node.list[0]];
  ({a: seen.a, b: seen.b = 2} = {a: 1})
  same(seen.a + seen.b + node.list[0][1], 8)
  const {children, next, size = 2} = node, [first] = node.list
  same([children, next, size, first[0]].join(), ',,2,3')
  let j = 1
  while (node.list[0][j] > 0) j--
  class Base { #n = 1; size = this.#n; get twice() { return 2 * this.#n } split() { return this.size } }
  class Tree extends Base { constructor() { super() } *[Symbol.iterator]() { yield super.split(); yield this.twice } }
  outer: for (const a of new Tree()) for (;;) if (a === 1) continue outer; else break outer
  switch (j) { case -1: var late = ((x, {y} = {y: 1}) => ({x, y}))(2); break; default: throw 1 }
  same(late.x + late.y + Math.max(...new Tree()), 5)
  for (let i = 0; i < 3; i++) try { (() => { throw 1 })() } catch { continue } finally { delete seen.a }
  const maxDepth = 3
'''


def with_body(body: str) -> str:
    return f'function findPairs(boxes, world) {{\n{body}\n}}\n'


def solved(task: str, steps: int | None = None) -> str:
    """The skeleton, with the answer's first functions in place of its own."""
    source = (ROOT / f'src/grader/tasks/{task}.js').read_text()
    answer = (ROOT / f'src/grader/answers/{task}.js').read_text()
    for right in list(re.finditer(r'^function (\w+)\(.*?^}', answer, re.M | re.S))[:steps]:
        source = re.sub(rf'^function {right[1]}\(.*?^}}', right[0], source, flags=re.M | re.S)
    return source


class JavaScriptMarks(unittest.TestCase):
    def write(self, sources: list[str]) -> list[str]:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        paths = [folder / f'{i}.js' for i in range(len(sources))]
        for path, source in zip(paths, sources):
            path.write_text(source)
        return [str(path) for path in paths]

    def mark(self, task: str, sources: list[str]) -> list[dict[str, str]]:
        """Marks them all in one process."""
        output = subprocess.check_output(['node', MARKER, task, '0', *self.write(sources)], text=True)
        lines = ['file,task,passed,cases,met,checks,message'] + [line[1:] for line in output.splitlines()]
        rows = list(csv.DictReader(lines))
        self.assertEqual(len(rows), len(sources))
        for row in rows:
            self.assertNotRegex(row['message'], WORDS_OF_C)
        return rows

    def test_each_mistake_gets_a_sentence_and_its_line(self) -> None:
        sources = [with_body(body) for body, _ in MISTAKES]
        for source, (body, expected), row in zip(sources, MISTAKES, self.mark('sweep', sources)):
            line = source[:source.find('//\n')].count('\n') + 1
            with self.subTest(body):
                self.assertIn(expected.replace('@', str(line)), row['message'])

    def test_right_code_keeps_its_meaning_and_chance_is_the_same_each_time(self) -> None:
        by_chance = with_body('throw new Error(`${Math.random()} ${Date.now()} ${+new Date()}`);')
        right = with_body(RIGHT_IDIOMS + BRUTE_FORCE)
        idioms, first, second, empty = self.mark('sweep', [right, by_chance, by_chance, ''])
        self.assertIn('It is exact, but makes 499,500 checks.', idioms['message'])
        self.assertIn('it threw Error: 0.', first['message'])
        self.assertEqual(first['message'], second['message'])
        self.assertIn('there is no function findPairs', empty['message'])

    def test_the_function_at_fault_is_named(self) -> None:
        right = solved('quadtree')
        wrong = right.replace('box.maxX >= midX', 'box.maxX > midX')
        undrawn = right.replace('drawCell(', 'void (')
        start = 'function findPairs(boxes, world) {'
        slow = right.replace(start, start + 'for (const box of boxes) boxes.indexOf(box);')
        rows = self.mark('quadtree', [right, wrong, undrawn, slow])
        self.assertEqual([row['met'] for row in rows], ['1', '0', '0', '0'])
        self.assertIn('The mistake is in reaches (step 6', rows[1]['message'])
        self.assertIn('Call drawCell(area, depth, count)', rows[2]['message'])
        self.assertIn('With ten times the boxes', rows[3]['message'])

    def test_a_wrong_step_comes_before_those_to_do_and_before_where_it_shows(self) -> None:
        strict = solved('quadtree', 3).replace('>= node.mid', '> node.mid')
        positions = solved('quadtree', 1).replace('(a, b)) {\n        report(a, b)', '(i, j)) {\n        report(i, j)')
        no_result = solved('quadtree', 3).replace('return 2 * row + column;', '')
        once = 'if (!seen.has(`${a} ${b}`)) report(a, b); seen.add(`${a} ${b}`);'
        stale = solved('quadtree').replace('report(a, b);', once, 1) + 'const seen = new Set();'
        said = [row['message'] for row in self.mark('quadtree', [strict, positions, no_result, stale])]
        self.assertRegex(said[0], r'^[^(]*mistake (is )?in childFor \(step 3')
        self.assertRegex(said[1], r'^[^(]*mistake (is )?in checkOwnBoxes \(step 1')
        self.assertNotIn('call of check', said[1])
        self.assertIn('It crashed. The mistake is in childFor (step 3', said[2])
        self.assertRegex(said[3], 'The mistake is in checkOwnBoxes .* global variable is probably left over')

    def test_a_class_may_mix_languages_and_outlives_a_file_that_takes_all_memory(self) -> None:
        greedy = with_body('const all = [], text = "a".repeat(1e6);\nfor (;;) all.push(text.toUpperCase());')
        right, too_large = self.write([solved('sweep'), greedy])
        paths = [right, str(ROOT / 'src/grader/tasks/sweep.c'), too_large, 'absent.js']
        done = subprocess.run([ROOT / 'run', 'mark', '--task', 'sweep', *paths], text=True, capture_output=True)
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual([row['file'] for row in rows], paths, done.stderr)
        self.assertEqual([row['met'] for row in rows], ['1', '0', '0', '0'])
        self.assertIn('it ran out of memory', rows[2]['message'])
        self.assertIn('cannot read', rows[3]['message'])
        self.assertEqual(done.returncode, 1)


if __name__ == '__main__':
    unittest.main()
