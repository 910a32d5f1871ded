// Task: quadtree
// No nodes are kept: a closure divides a list of boxes, and
// passes down those from above that reach each quarter.

function findPairs(boxes, world) {
  const test = (a, b) => check(a, b) && report(a, b);

  (function divide(area, depth, inside, above) {
    const x = (area.minX + area.maxX) / 2;
    const y = (area.minY + area.maxY) / 2;
    const isLeaf =
      inside.length <= nodeCapacity() || depth >= maxDepth();
    const straddles = id =>
      (boxes[id].minX < x && boxes[id].maxX >= x) ||
      (boxes[id].minY < y && boxes[id].maxY >= y);
    const own = isLeaf ? inside : inside.filter(straddles);
    drawCell(area, depth, own.length);
    own.forEach((a, i) => {
      for (const b of [...above, ...own.slice(0, i)]) test(a, b);
    });
    if (isLeaf) return;

    const sinking = inside.filter(id => !straddles(id));
    for (const right of [false, true]) {
      for (const low of [false, true]) {
        const reaches = id =>
          (right ? boxes[id].maxX >= x : boxes[id].minX < x) &&
          (low ? boxes[id].maxY >= y : boxes[id].minY < y);
        const quarter = {
          ...area,
          [right ? "minX" : "maxX"]: x,
          [low ? "minY" : "maxY"]: y,
        };
        divide(quarter, depth + 1, sinking.filter(reaches),
          above.concat(own).filter(reaches));
      }
    }
  })(world, 0, [...boxes.keys()], []);
}
