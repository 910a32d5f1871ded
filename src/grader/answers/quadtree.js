// Step 1.
function checkOwnBoxes(node) {
  for (let i = 0; i < node.members.length; i++) {
    const a = node.members[i];
    for (let j = i + 1; j < node.members.length; j++) {
      const b = node.members[j];
      if (check(a, b)) {
        report(a, b);
      }
    }
  }
}

// Step 2.
function searchChildren(node, boxes) {
  for (const child of node.children) {
    search(child, boxes);
  }
}

// Step 3.
function childFor(node, box) {
  const column = box.minX >= node.midX ? 1 : 0;
  const row = box.minY >= node.midY ? 1 : 0;
  const lastColumn = box.maxX >= node.midX ? 1 : 0;
  const lastRow = box.maxY >= node.midY ? 1 : 0;
  if (column !== lastColumn || row !== lastRow) {
    return -1;
  }
  return 2 * row + column;
}

// Step 4.
function checkBelow(node, a, box) {
  for (let i = 0; i < node.children.length; i++) {
    if (reaches(node, i, box)) {
      const child = node.children[i];
      for (const b of child.members) {
        if (check(a, b)) {
          report(a, b);
        }
      }
      checkBelow(child, a, box);
    }
  }
}

// Step 5.
function shouldSplit(leaf) {
  const isCrowded = leaf.members.length > nodeCapacity();
  return isCrowded && leaf.depth < maxDepth();
}

// Step 6.
function reaches(node, i, box) {
  const isRight = i === 1 || i === 3;
  const isBottom = i === 2 || i === 3;
  const { midX, midY } = node;
  const inColumn = isRight ? box.maxX >= midX : box.minX < midX;
  const inRow = isBottom ? box.maxY >= midY : box.minY < midY;
  return inColumn && inRow;
}
