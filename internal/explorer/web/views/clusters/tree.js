// A clustering's tree, laid out with a row for each term. Nodes are numbered as the API's
// Tree has them: leaves first, then merges from the lowest, so children precede their parent.

import { placeOf } from './scale.js';

export const treeFields = 'terms frequencies left right heights order leaf ids labels';

const labelTerms = 3;

export class Tree {
  #data;
  #parent;
  #commonest = [];
  #nodeByID;

  constructor(data) {
    this.#data = data;
    this.terms = data.terms;
    this.leaves = data.terms.length;
    this.root = data.ids.length - 1;
    this.#nodeByID = new Map(data.ids.map((id, node) => [id, node]));
    this.#parent = new Int32Array(this.root + 1).fill(this.root + 1);
    /** The term of each row. */
    this.rows = [];
    /** A node's terms take the rows from start up to end, and its branch runs at the row y. */
    this.start = new Int32Array(this.root + 1);
    this.end = new Int32Array(this.root + 1);
    this.y = new Float64Array(this.root + 1);
    /** How far each node is from the root, at 0, to the leaves, at 1. */
    this.place = Float32Array.from(data.ids, (_, node) => placeOf(this.splitsAt(node), this.leaves));
    this.#placeLeaves();
    for (let node = this.leaves; node <= this.root; node++) this.#placeMerge(node);
  }

  // A term that a curator has moved shares another's leaf, and leaves its own empty.
  #placeLeaves() {
    const termsAt = Map.groupBy(this.terms.keys(), (term) => this.#data.leaf[term]);
    for (const leaf of this.#data.order) {
      const terms = termsAt.get(leaf) ?? [];
      this.start[leaf] = this.rows.length;
      this.end[leaf] = this.rows.push(...terms);
      this.y[leaf] = (this.start[leaf] + this.end[leaf]) / 2;
      this.#commonest[leaf] = this.#mostFrequent(terms);
    }
  }

  #placeMerge(node) {
    const [left, right] = [this.#data.left[node - this.leaves], this.#data.right[node - this.leaves]];
    this.#parent[left] = this.#parent[right] = node;
    this.start[node] = this.start[left];
    this.end[node] = this.end[right];
    this.y[node] = (this.y[this.size(left) ? left : right] + this.y[this.size(right) ? right : left]) / 2;
    this.#commonest[node] = this.#mostFrequent([...this.#commonest[left], ...this.#commonest[right]]);
  }

  #mostFrequent(terms) {
    const { frequencies } = this.#data;
    return terms.toSorted((a, b) => frequencies[b] - frequencies[a] || a - b).slice(0, labelTerms);
  }

  size(node) {
    return this.end[node] - this.start[node];
  }

  /** The children that hold a term. */
  children(node) {
    if (node < this.leaves) return [];
    return [this.#data.left[node - this.leaves], this.#data.right[node - this.leaves]].filter((child) => this.size(child));
  }

  id(node) {
    return this.#data.ids[node];
  }

  /** The node with a cluster's id, or undefined. */
  find(id) {
    return this.#nodeByID.get(id);
  }

  /** A term's row, or undefined. */
  rowOf(text) {
    const row = this.rows.indexOf(this.terms.indexOf(text));
    return row < 0 ? undefined : row;
  }

  renamed(node) {
    return Boolean(this.#data.labels[node]);
  }

  label(node) {
    return this.#data.labels[node] || this.#commonest[node].map((term) => this.terms[term]).join(', ');
  }

  /** The smallest number of clusters at which a node has fallen apart. Leaves never do. */
  splitsAt(node) {
    return node < this.leaves ? this.leaves + 1 : this.root - node + 2;
  }

  /** The distance of the last merge that a cut into k clusters keeps. */
  heightAt(k) {
    return this.#data.heights[this.leaves - k - 1] ?? 0;
  }

  /** The clusters of a cut into k, from the top row down. */
  cut(k) {
    const nodes = [];
    for (const stack = [this.root]; stack.length;) {
      const node = stack.pop();
      if (this.splitsAt(node) > k) nodes.push(node);
      else stack.push(...this.children(node).reverse());
    }
    return nodes;
  }

  /** The cluster that holds a row, in a cut into k. */
  clusterAt(row, k) {
    let node = this.#data.leaf[this.rows[row]];
    while (node !== this.root && this.splitsAt(this.#parent[node]) > k) node = this.#parent[node];
    return node;
  }
}
