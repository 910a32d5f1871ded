// Task: grid
// Only the cells that hold boxes exist, in a Map, and a Set
// keeps a pair from being checked twice.

const clamp = (value, low, high) =>
  Math.max(low, Math.min(high, value));

function* range(first, last) {
  for (let i = first; i <= last; i++) yield i;
}

const findPairs = (boxes, { minX, minY, maxX, maxY }) => {
  const width = (maxX - minX) / gridColumns();
  const height = (maxY - minY) / gridRows();
  const columnAt = x =>
    clamp(Math.floor((x - minX) / width), 0, gridColumns() - 1);
  const rowAt = y =>
    clamp(Math.floor((y - minY) / height), 0, gridRows() - 1);

  const cells = new Map();
  boxes.forEach((box, id) => {
    for (const y of range(rowAt(box.minY), rowAt(box.maxY))) {
      const xs = range(columnAt(box.minX), columnAt(box.maxX));
      for (const x of xs) {
        const key = `${x},${y}`;
        if (!cells.has(key)) cells.set(key, { x, y, ids: [] });
        cells.get(key).ids.push(id);
      }
    }
  });

  const seen = new Set();
  for (const { x, y, ids } of cells.values()) {
    const area = { minX: minX + x * width };
    area.minY = minY + y * height;
    area.maxX = area.minX + width;
    area.maxY = area.minY + height;
    drawCell(area, 0, ids.length);
    for (const [i, a] of ids.entries()) {
      for (const b of ids.slice(i + 1)) {
        const pair = a * boxes.length + b;
        if (seen.has(pair)) continue;
        seen.add(pair);
        if (check(a, b)) report(a, b);
      }
    }
  }
};
