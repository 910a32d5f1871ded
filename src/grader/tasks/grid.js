// Task: grid
//
// Put each box in every cell that it touches, and then check
// only the boxes that share a cell.
//
// Do steps 1 to 4 in order, and press Run after each to
// get your marks.
//
// A box is {minX, minY, maxX, maxY}, and y points down. Its
// number is its index in the array grid.boxes.
//   check(a, b)    whether the boxes with the numbers a and b
//                  collide; touching counts
//   report(a, b)   call it once for each pair that collides
//
// A cell has these fields, among others:
//   members        an array of the numbers of its boxes
//   column, row    where it is in the grid, counting from 0
//
// columnAt(grid, x) and rowAt(grid, y) say which column holds
// an x, and which row holds a y.

// Step 1. Check each pair of the cell's boxes, once, and report
// those that collide if it is this cell's turn.
function searchCell(grid, cell) {
  for (let i = 0; i < cell.members.length; i++) {
    const a = cell.members[i];
    // Loop over the members that come after this one. For each
    // such b, if check(a, b) and isTurnOf(grid, cell, a, b) are
    // both true, call report(a, b).
  }
}

// Step 2. Add box a to every cell that it touches. So far it
// goes only in the cell of its top left corner. Loop over the
// rows and columns from there to those of (maxX, maxY), with
// both ends included.
function insert(grid, a) {
  const box = grid.boxes[a];
  const left = columnAt(grid, box.minX);
  const top = rowAt(grid, box.minY);
  addToCell(grid, left, top, a);
}

// Step 3. Two boxes may share several cells, and just one of
// those must report them. Return whether this cell holds the
// top left corner of their overlap. That corner is at the larger
// of their two minX, and the larger of their two minY.
function isTurnOf(grid, cell, a, b) {
  const first = grid.boxes[a];
  const second = grid.boxes[b];
  return true;
}

// Step 4. Which of `count` equal slots from min to max holds
// `at`? It may be on the edge or outside, and then belongs to
// the nearest slot. So never return less than 0, or more than
// count - 1.
function slot(at, min, max, count) {
  return Math.floor(((at - min) / (max - min)) * count);
}

// ---- The rest is written for you ----
//
// drawCell(area, depth, count) shows a cell in the picture.
// narrate(a, text) adds a step about box a to the replay.

function columnAt(grid, x) {
  return slot(x, grid.world.minX, grid.world.maxX, grid.columns);
}

function rowAt(grid, y) {
  return slot(y, grid.world.minY, grid.world.maxY, grid.rows);
}

function addToCell(grid, column, row, a) {
  const hasColumn = column >= 0 && column < grid.columns;
  const hasRow = row >= 0 && row < grid.rows;
  if (!hasColumn || !hasRow) {
    return; // There is no such cell.
  }
  const cell = grid.cells[row * grid.columns + column];
  cell.members.push(a);
  drawCell(cell.area, 0, cell.members.length);
  narrate(a, `box ${a} goes in this cell`);
}

function makeGrid(boxes, world) {
  const columns = gridColumns();
  const rows = gridRows();
  const width = (world.maxX - world.minX) / columns;
  const height = (world.maxY - world.minY) / rows;
  const cells = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const area = {
        minX: world.minX + column * width,
        minY: world.minY + row * height,
        maxX: world.minX + (column + 1) * width,
        maxY: world.minY + (row + 1) * height,
      };
      cells.push({ column, row, area, members: [] });
      drawCell(area, 0, 0);
    }
  }
  return { boxes, world, columns, rows, cells };
}

// This is called for every frame. `world` is a box too.
function findPairs(boxes, world) {
  const grid = makeGrid(boxes, world);
  for (let a = 0; a < boxes.length; a++) {
    insert(grid, a);
  }
  for (const cell of grid.cells) {
    drawCell(cell.area, 0, cell.members.length);
    searchCell(grid, cell);
  }
}
