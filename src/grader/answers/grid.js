// Step 1.
function searchCell(grid, cell) {
  for (let i = 0; i < cell.members.length; i++) {
    const a = cell.members[i];
    for (let j = i + 1; j < cell.members.length; j++) {
      const b = cell.members[j];
      if (check(a, b) && isTurnOf(grid, cell, a, b)) {
        report(a, b);
      }
    }
  }
}

// Step 2.
function insert(grid, a) {
  const box = grid.boxes[a];
  const left = columnAt(grid, box.minX);
  const top = rowAt(grid, box.minY);
  const right = columnAt(grid, box.maxX);
  const bottom = rowAt(grid, box.maxY);
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      addToCell(grid, column, row, a);
    }
  }
}

// Step 3.
function isTurnOf(grid, cell, a, b) {
  const first = grid.boxes[a];
  const second = grid.boxes[b];
  const x = Math.max(first.minX, second.minX);
  const y = Math.max(first.minY, second.minY);
  const column = columnAt(grid, x);
  const row = rowAt(grid, y);
  return cell.column === column && cell.row === row;
}

// Step 4.
function slot(at, min, max, count) {
  const index = Math.floor(((at - min) / (max - min)) * count);
  return Math.min(Math.max(index, 0), count - 1);
}
