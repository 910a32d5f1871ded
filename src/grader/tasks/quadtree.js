// Task: quadtree
//
// A node with too many boxes splits into four children. A box
// sinks into the child that wholly contains it, or else stays.
// A node that has not split is called a leaf.
//
// Do steps 1 to 6 in order, and press Run after each to
// get your marks.
//
// A box is {minX, minY, maxX, maxY}, and y points down. Its
// number is its index in the array `boxes`.
//   check(a, b)    whether the boxes with the numbers a and b
//                  collide; touching counts
//   report(a, b)   call it once for each pair that collides
//
// A node has these fields, among others:
//   members        an array of the numbers of its own boxes
//   children       an empty array in a leaf, or else four nodes:
//                  0 top left, 1 top right,
//                  2 bottom left, 3 bottom right
//   midX, midY     where its two midlines are
//   depth          0 for the root, 1 for its children, and so on

// Step 1. Check each pair of the node's own boxes, once, and
// report those that collide.
function checkOwnBoxes(node) {
  for (let i = 0; i < node.members.length; i++) {
    const a = node.members[i];
    // Loop over the members that come after this one. For each
    // such b, if check(a, b) is true, call report(a, b).
  }
}

// Step 2. Call search(child, boxes) for each child of the node.
function searchChildren(node, boxes) {
}

// Step 3. Return the index of the child that wholly contains
// the box, or -1 if the box lies across a midline. So far this
// looks only at the top left corner. Find the column and row of
// (maxX, maxY) in the same way, and see whether they agree.
function childFor(node, box) {
  const column = box.minX >= node.midX ? 1 : 0;
  const row = box.minY >= node.midY ? 1 : 0;
  return 2 * row + column;
}

// Step 4. `box`, whose number is a, has stayed in this node or
// above it, so it may hit boxes further down. For each index i
// of node.children, if reaches(node, i, box) is true:
//   - check a against each of that child's members, and report
//     those that collide;
//   - then call checkBelow for that child, to go further down.
function checkBelow(node, a, box) {
}

// Step 5. No split can part boxes that are all in one place, so
// this may split for ever. Split only a leaf whose depth is also
// less than maxDepth().
// nodeCapacity() is the most boxes that a leaf should hold.
function shouldSplit(leaf) {
  return leaf.members.length > nodeCapacity();
}

// Step 6. Steps 1 to 5 make it exact, and this makes it fast.
// Return whether any of the box is on child i's side of both
// midlines. As in step 3, a midline belongs to the right or the
// bottom: a box reaches the left if minX < midX, and the right
// if maxX >= midX. Use the midlines and not the child's area,
// as a box may lie outside the world.
function reaches(node, i, box) {
  const isRight = i === 1 || i === 3;
  const isBottom = i === 2 || i === 3;
  return true;
}

// ---- The rest is written for you ----
//
// drawCell(area, depth, count) shows a node in the picture.
// narrate(a, text) adds a step about box a to the replay.

function makeNode(area, depth) {
  const midX = (area.minX + area.maxX) / 2;
  const midY = (area.minY + area.maxY) / 2;
  return { area, depth, midX, midY, members: [], children: [] };
}

function drawNode(node) {
  drawCell(node.area, node.depth, node.members.length);
}

function split(node, boxes) {
  const { minX, minY, maxX, maxY } = node.area;
  const { midX, midY, members } = node;
  const quarters = [
    { minX, minY, maxX: midX, maxY: midY },
    { minX: midX, minY, maxX, maxY: midY },
    { minX, minY: midY, maxX: midX, maxY },
    { minX: midX, minY: midY, maxX, maxY },
  ];
  for (const area of quarters) {
    const child = makeNode(area, node.depth + 1);
    node.children.push(child);
    drawNode(child);
  }
  node.members = [];
  drawNode(node);
  narrate(-1, "the node splits into four children");
  for (const a of members) {
    insert(node, a, boxes);
  }
}

function insert(node, a, boxes) {
  const isLeaf = node.children.length === 0;
  const i = isLeaf ? -1 : childFor(node, boxes[a]);
  if (i !== -1) {
    insert(node.children[i], a, boxes);
    return;
  }
  node.members.push(a);
  drawNode(node);
  narrate(a, `box ${a} goes in this node`);
  if (isLeaf && shouldSplit(node)) {
    split(node, boxes);
  }
}

function search(node, boxes) {
  drawNode(node);
  narrate(-1, "search this node");
  checkOwnBoxes(node);
  for (const a of node.members) {
    checkBelow(node, a, boxes[a]);
  }
  searchChildren(node, boxes);
}

// This is called for every frame. `world` is a box too.
function findPairs(boxes, world) {
  const root = makeNode(world, 0);
  for (let a = 0; a < boxes.length; a++) {
    insert(root, a, boxes);
  }
  search(root, boxes);
}
