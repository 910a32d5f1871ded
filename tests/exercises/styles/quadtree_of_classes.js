// Task: quadtree
// A class with private fields, whose methods take callbacks.

class Quadtree {
  static EVERYWHERE = {
    minX: -Infinity, minY: -Infinity,
    maxX: Infinity, maxY: Infinity,
  };

  #items = [];
  #children = null;

  // `reach` is the area, with the world's walls taken away.
  constructor(area, reach = Quadtree.EVERYWHERE, depth = 0) {
    Object.assign(this, { area, reach, depth });
  }

  get isFull() {
    return this.#items.length > nodeCapacity();
  }

  holds({ minX, minY, maxX, maxY }) {
    const r = this.reach;
    return minX >= r.minX && maxX < r.maxX &&
      minY >= r.minY && maxY < r.maxY;
  }

  touches({ minX, minY, maxX, maxY }) {
    const r = this.reach;
    return maxX >= r.minX && minX < r.maxX &&
      maxY >= r.minY && minY < r.maxY;
  }

  add(item) {
    const child = this.#children?.find(c => c.holds(item));
    if (child) return child.add(item);
    this.#items.push(item);
    if (!this.#children && this.isFull) this.#split();
  }

  #split() {
    if (this.depth >= maxDepth()) return;
    const x = (this.area.minX + this.area.maxX) / 2;
    const y = (this.area.minY + this.area.maxY) / 2;
    this.#children = [
      { maxX: x, maxY: y }, { minX: x, maxY: y },
      { maxX: x, minY: y }, { minX: x, minY: y },
    ].map(cut => new Quadtree(
      { ...this.area, ...cut },
      { ...this.reach, ...cut },
      this.depth + 1));
    this.#items.splice(0).forEach(item => this.add(item));
  }

  visitBelow(box, visit) {
    for (const child of this.#children ?? []) {
      if (!child.touches(box)) continue;
      child.#items.forEach(visit);
      child.visitBelow(box, visit);
    }
  }

  visitPairs(visit) {
    this.#items.forEach((item, i, items) => {
      const meet = other => visit(item.id, other.id);
      items.slice(0, i).forEach(meet);
      this.visitBelow(item, meet);
    });
    this.#children?.forEach(child => child.visitPairs(visit));
  }

  draw() {
    drawCell(this.area, this.depth, this.#items.length);
    this.#children?.forEach(child => child.draw());
  }
}

function findPairs(boxes, world) {
  const tree = new Quadtree(world);
  for (const [id, box] of boxes.entries()) {
    tree.add({ ...box, id });
  }
  tree.visitPairs((a, b) => {
    if (check(a, b)) report(a, b);
  });
  tree.draw();
}
