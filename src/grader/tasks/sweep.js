// Task: sweep
//
// Sort the boxes by where they begin along x. Each can then meet
// only the later ones that begin before it ends, or just there.
//
// Do steps 1 and 2 in order, and press Run after each to
// get your marks.
//
// A box's number is its index in the array `boxes`.
//   check(a, b)    whether the boxes with the numbers a and b
//                  collide; touching counts
//   report(a, b)   call it once for each pair that collides
//
// Each box has a span, with these fields:
//   begin, end     the box's minX and maxX
//   number         the box's number, for check and report

// Step 1. Check the box of spans[i] against those that follow it
// in the array, and report those that collide. Stop at the first
// one that begins after spans[i] ends.
function checkLater(spans, i) {
  const span = spans[i];
  // Loop over the spans from i + 1 on. For each `later` one, if
  // check(span.number, later.number) is true, report the two.
}

// Step 2. Step 1 may stop early only if the spans are in order.
// For sort: return a negative number if span p begins before
// span q, a positive one if it begins after, and otherwise 0.
function byBegin(p, q) {
  return p.number - q.number;
}

// ---- The rest is written for you ----
//
// drawSweep(alongY, at) moves the line in the replay.
// narrate(a, text) adds a step about box a to the replay.

// This is called for every frame.
function findPairs(boxes, world) {
  const spans = boxes.map((box, number) => {
    return { begin: box.minX, end: box.maxX, number };
  });
  spans.sort(byBegin);
  for (let i = 0; i < spans.length; i++) {
    const { begin, number } = spans[i];
    drawSweep(false, begin);
    narrate(number, `the line meets box ${number}`);
    checkLater(spans, i);
  }
}
