// One frame of a dendrogram. It holds only what is in view and large enough to see,
// so its size follows the window's and not the tree's.
//
// A frame is { tree, cut, clusters, selected, markedRows, rowHeight, top, width, height }:
// clusters are those of the cut, selected is a node, and top is how far it is scrolled.

import { svg } from '../../lib/dom.js';
import { number, shortened } from '../../lib/format.js';
import { cutPlace } from './scale.js';

// In pixels.
export const margin = 12;
export const readableRow = 13;
const finestBranch = 4;
const labelHeight = 15;
const letterWidth = 7;

const hues = 6;

/** Where the leaves end and the labels begin. The style sheet ends the slider there too. */
export const leafEdge = (width) => Math.round(Math.max(width / 2, width - 340));

const xAt = (frame, place) => margin + place * (leafEdge(frame.width) - margin);
const xOf = (frame, node) => Math.round(xAt(frame, frame.tree.place[node]));
const yAt = (frame, row) => row * frame.rowHeight - frame.top;
const clampedY = (frame, row) => Math.round(Math.min(Math.max(yAt(frame, row), -2), frame.height + 2));
const inView = (frame, node) => yAt(frame, frame.tree.end[node]) > 0 && yAt(frame, frame.tree.start[node]) < frame.height;
const isThin = (frame, node) => frame.tree.size(node) * frame.rowHeight < finestBranch;

/**
 * Adds to a path the branches below a node, but not below those that stop names.
 * A thin subtree is one line to the edge, and a row of pixels gets only one such.
 */
function addBranches(frame, from, steps, stop) {
  const { tree } = frame;
  const lined = new Set();
  for (const stack = [from]; stack.length;) {
    const node = stack.pop();
    const [x, y] = [xOf(frame, node), clampedY(frame, tree.y[node])];
    for (const child of tree.children(node)) {
      const childY = clampedY(frame, tree.y[child]);
      const thin = isThin(frame, child);
      const childX = thin ? leafEdge(frame.width) : xOf(frame, child);
      const hidden = thin ? lined.has(childY) : childX === x && childY === y;
      if (!hidden) steps.push(`M${x} ${y}V${childY}H${childX}`);
      if (thin) lined.add(childY);
      else if (inView(frame, child) && !stop(child)) stack.push(child);
    }
  }
}

const path = (classes, steps) => svg(`path${classes}`, { d: steps.join('') });

/** A path for the trunk, and two for each colour. Clusters too thin to tell apart stay part of the trunk. */
function branches(frame) {
  const { tree, clusters } = frame;
  const coloured = new Set();
  const palette = Array.from({ length: hues }, () => ({ twigs: [], bands: [] }));
  clusters.forEach((node, i) => {
    if (!inView(frame, node) || isThin(frame, node)) return;
    const { twigs, bands } = palette[i % hues];
    coloured.add(node);
    addBranches(frame, node, twigs, () => false);
    bands.push(`M${leafEdge(frame.width) + 4} ${clampedY(frame, tree.start[node]) + 1}V${clampedY(frame, tree.end[node]) - 1}`);
  });
  const trunk = [];
  if (!coloured.has(tree.root)) addBranches(frame, tree.root, trunk, (node) => coloured.has(node));
  return [path('.trunk', trunk), palette.map(({ twigs, bands }, hue) => svg(`g.hue-${hue}`, path('', twigs), path('.band', bands)))];
}

function label(frame, classes, y, text, figure) {
  const x = leafEdge(frame.width) + 14;
  const room = Math.floor((frame.width - x) / letterWidth) - (figure ? figure.length + 1 : 0);
  return svg(`text${classes}`, { x, y }, shortened(text, room), figure && svg('tspan', { dx: 6 }, figure));
}

function termLabels(frame) {
  const { tree, rowHeight, top, height } = frame;
  const first = Math.max(0, Math.floor(top / rowHeight));
  return tree.rows.slice(first, Math.ceil((top + height) / rowHeight)).map((term, i) => (
    label(frame, frame.markedRows.includes(first + i) ? '.term.marked' : '.term', yAt(frame, first + i + 0.5), tree.terms[term])));
}

/** The subtrees in view, within a cluster, that are about as tall as a label or two. */
function parts(frame, node) {
  const found = [];
  for (const stack = frame.tree.children(node); stack.length;) {
    const part = stack.pop();
    if (!inView(frame, part) || isThin(frame, part)) continue;
    if (frame.tree.size(part) * frame.rowHeight > 2 * labelHeight) stack.push(...frame.tree.children(part));
    else found.push(part);
  }
  return found;
}

/** Names the clusters in view and then the parts of the tall ones, the largest first, wherever there is still room. */
function clusterLabels(frame) {
  const { tree, rowHeight } = frame;
  const taken = [];
  const largestFirst = (nodes) => nodes.sort((a, b) => tree.size(b) - tree.size(a));

  function named(node, classes, figure) {
    const middle = (clampedY(frame, tree.start[node]) + clampedY(frame, tree.end[node])) / 2;
    const y = Math.min(Math.max(middle, labelHeight / 2), frame.height - labelHeight / 2);
    if (taken.some((other) => Math.abs(other - y) < labelHeight)) return null;
    taken.push(y);
    const element = label(frame, tree.renamed(node) ? `${classes}.marked` : classes, y, tree.label(node), figure);
    element.dataset.node = node;
    return element;
  }

  const shown = largestFirst(frame.clusters.filter((node) => inView(frame, node) && !isThin(frame, node)));
  const tall = shown.filter((node) => tree.size(node) * rowHeight > 6 * labelHeight);
  return [
    shown.map((node) => named(node, '.cluster', number(tree.size(node)))),
    largestFirst(tall.flatMap((node) => parts(frame, node))).map((node) => named(node, '.part')),
  ];
}

function stripe(frame, classes, from, to) {
  const y = clampedY(frame, from);
  return svg(`rect${classes}`, { x: 0, width: frame.width, y, height: Math.max(clampedY(frame, to) - y, 2) });
}

export function draw(frame) {
  const { tree, selected } = frame;
  return [
    selected !== undefined && inView(frame, selected) && stripe(frame, '.selected', tree.start[selected], tree.end[selected]),
    frame.markedRows.map((row) => stripe(frame, '.marked', row, row + 1)),
    branches(frame),
    svg('path.cut', { d: `M${Math.round(xAt(frame, cutPlace(frame.cut, tree.leaves)))} 0V${frame.height}` }),
    frame.rowHeight >= readableRow ? termLabels(frame) : clusterLabels(frame),
  ];
}
