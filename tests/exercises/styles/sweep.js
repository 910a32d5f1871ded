// Task: sweep
// Along either axis, with a Set of the boxes that the line is in.

function findPairs(boxes) {
  const [min, max] =
    sweepsAlongY() ? ["minY", "maxY"] : ["minX", "maxX"];
  const order = Array.from(boxes.keys())
    .sort((a, b) => boxes[a][min] - boxes[b][min]);
  const open = new Set();
  for (const a of order) {
    drawSweep(sweepsAlongY(), boxes[a][min]);
    for (const b of open) {
      if (boxes[b][max] < boxes[a][min]) open.delete(b);
      else if (check(a, b)) report(a, b);
    }
    open.add(a);
  }
}
