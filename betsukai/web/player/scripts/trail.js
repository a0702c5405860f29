// The way that a drag has gone, through the points of a square lattice.

import { isSame, minus, pointsTo } from "./points.js";

const stepsBetween = (node, other) => Math.abs(node[0] - other[0]) + Math.abs(node[1] - other[1]);

export class Trail {
  hasLeft = false; // whether it has ever had a second node
  #passed = []; // the nodes that have been nearest since the last was reached

  // `nearest` gives a point's nearest `node`, and whether it `isReached` from there.
  constructor(start, nearest) {
    Object.assign(this, { point: start, nearest, nodes: [nearest(start).node] });
  }

  get last() {
    return this.nodes.at(-1);
  }

  goTo(point) {
    for (const between of pointsTo(point, this.point)) {
      const { node, isReached } = this.nearest(between);
      if (isReached) this.#reach(node);
      else this.#passed.push(node);
    }
    this.point = point;
  }

  // A corner that is cut goes through the cell that the finger did cross.
  #reach(node) {
    while (!isSame(this.last, node)) {
      const { last } = this;
      const gaps = minus(node, last);
      const longer = Math.abs(gaps[0]) >= Math.abs(gaps[1]) ? 0 : 1;
      const isOnward = (next) =>
        stepsBetween(last, next) === 1 && stepsBetween(next, node) < stepsBetween(last, node);
      const next =
        this.#passed.findLast(isOnward) ??
        last.map((value, axis) => value + (axis === longer ? Math.sign(gaps[axis]) : 0));
      // Going back the way that it came takes back an overshoot.
      if (isSame(next, this.nodes.at(-2))) this.nodes.pop();
      else this.nodes.push(next);
      this.hasLeft = true;
    }
    this.#passed = [];
  }
}
