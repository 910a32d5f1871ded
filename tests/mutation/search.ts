// Looks for boxes and settings on which a file's findPairs differs from a plain loop. It prints
// one word, or does not end well. It shares no code with the grader.

/** The file's text, which js_language.py puts in front of this script. */
declare const source: string;

const TRIALS = 3000;
const MAX_BOXES = 48;

interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

interface Input {
  boxes: Box[];
  world: Box;
  columns: number;
  rows: number;
  capacity: number;
  depth: number;
}

type FindPairs = (boxes: Box[], world: Box) => void;

let randomState = 1;

function below(limit: number): number {
  randomState = (randomState * 48271) % 2147483647;
  return Math.floor((randomState / 2147483647) * limit);
}

// Each side of the world has `steps` equal parts. With few, edges often lie on each other and on
// the borders of cells. A quarter as many again lie outside each wall.
function chooseInterval(from: number, to: number, steps: number): [number, number] {
  const step = (to - from) / steps;
  const first = below((steps * 3) / 2 + 1) - steps / 4;
  const length = below(below(4) === 0 ? steps : steps / 8 + 1);
  return [from + step * first, from + step * (first + length)];
}

function chooseInput(): Input {
  const isMoved = below(2) === 1;
  const left = isMoved ? below(2000) - 1000 : 0;
  const top = isMoved ? below(2000) - 1000 : 0;
  const world = {minX: left, minY: top, maxX: left + 2 ** below(12), maxY: top + 2 ** below(12)};
  const steps = 4 << below(8);
  const boxes = Array.from({length: below(MAX_BOXES + 1)}, () => {
    const [minX, maxX] = chooseInterval(world.minX, world.maxX, steps);
    const [minY, maxY] = chooseInterval(world.minY, world.maxY, steps);
    return {minX, minY, maxX, maxY};
  });
  return {
    boxes,
    world,
    columns: 1 + below(16),
    rows: 1 + below(16),
    capacity: 1 + below(6),
    depth: 1 + below(10),
  };
}

// ---- The calls ----

let input = chooseInput();
const reports = new Uint32Array(MAX_BOXES * MAX_BOXES);

function boxAt(index: number): Box {
  const box = input.boxes[index];
  if (!Number.isInteger(index) || box === undefined) {
    throw new Error('no such box');
  }
  return box;
}

function check(a: number, b: number): boolean {
  const p = boxAt(a);
  const q = boxAt(b);
  return p.minX <= q.maxX && p.maxX >= q.minX && p.minY <= q.maxY && p.maxY >= q.minY;
}

function placeOfPair(a: number, b: number): number {
  return Math.max(a, b) * MAX_BOXES + Math.min(a, b);
}

function report(a: number, b: number): void {
  const place = placeOfPair(a, b);
  if (!check(a, b) || a === b || reports[place] === 1) {
    throw new Error('a wrong pair');
  }
  reports[place] = 1;
}

const calls = {
  check,
  report,
  gridColumns: (): number => input.columns,
  gridRows: (): number => input.rows,
  nodeCapacity: (): number => input.capacity,
  maxDepth: (): number => input.depth,
  drawCell: (): void => undefined,
  drawSweep: (): void => undefined,
  narrate: (): void => undefined,
};

// ---- The search ----

function hasMissedPair(): boolean {
  for (let a = 0; a < input.boxes.length; a++) {
    for (let b = 0; b < a; b++) {
      if (check(a, b) && reports[placeOfPair(a, b)] === 0) {
        return true;
      }
    }
  }
  return false;
}

function search(): string {
  let findPairs: FindPairs;
  Object.assign(globalThis, calls);
  try {
    findPairs = (0, eval)(`'use strict'; ${source}\n; findPairs`) as FindPairs;
  } catch {
    return 'unparsed';
  }
  for (let trial = 0; trial < TRIALS; trial++) {
    input = chooseInput();
    reports.fill(0);
    findPairs(input.boxes, input.world);
    if (hasMissedPair()) {
      return 'missed';
    }
  }
  return 'exact';
}

console.log(search());
