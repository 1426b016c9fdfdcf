// A dendrogram that zooms and scrolls. The browser scrolls an empty sheet as tall as the
// tree, which brings its scroll bar, keys and touch, and a frame is drawn over what shows.

import { fill, h, svg } from '../../lib/dom.js';
import { button } from '../../lib/parts.js';
import { draw, leafEdge, margin, readableRow } from './drawing.js';
import { cutAt } from './scale.js';

const tallestRow = 24; // pixels
const zoomStep = 2;

/** Calls pickNode(node) or pickTerm(text) for what is clicked. It must be given a tree before it is put on the page. */
export function dendrogram({ pickNode, pickTerm }, leaving) {
  const picture = svg('svg', { 'aria-hidden': 'true', onclick: click, ondblclick: () => reveal(state.selected) });
  const sheet = h('div', picture);
  const element = h('div.dendrogram', {
    tabindex: 0, role: 'group', 'aria-label': 'Dendrogram. Plus and minus zoom, and the arrow keys scroll.',
    onscroll: redraw, onwheel: wheel, onkeydown: press,
  }, sheet);
  const state = { tree: null, cut: 1, clusters: [], selected: undefined, markedRows: [] };
  let wantedRow = 0; // as small as fits
  let frameRequest;
  let postponed; // until the element has a size

  const fittingRow = () => Math.min(element.clientHeight / state.tree.rows.length, tallestRow);
  const rowHeight = () => Math.min(Math.max(wantedRow, fittingRow()), tallestRow);
  const rowAt = (y) => (element.scrollTop + y) / rowHeight();
  const pointerY = (event) => event.clientY - picture.getBoundingClientRect().top;

  function resize() {
    sheet.style.height = `${Math.floor(state.tree.rows.length * rowHeight())}px`;
    picture.style.height = `${element.clientHeight}px`;
    redraw();
  }

  function redraw() {
    frameRequest ??= requestAnimationFrame(() => {
      frameRequest = undefined;
      if (!element.clientHeight) return;
      fill(picture, draw({ ...state, rowHeight: rowHeight(), top: element.scrollTop, width: element.clientWidth, height: element.clientHeight }));
    });
  }

  /** Sets the height of a row, and scrolls a row to y. */
  function place(height, row, y = element.clientHeight / 2) {
    wantedRow = height;
    resize();
    element.scrollTop = row * rowHeight() - y;
  }

  function zoom(factor, y = element.clientHeight / 2) {
    place(rowHeight() * factor, rowAt(y), y);
  }

  /** Fills most of the window with a node. */
  function reveal(node) {
    if (node === undefined) return;
    const { tree } = state;
    place(0.8 * element.clientHeight / tree.size(node), (tree.start[node] + tree.end[node]) / 2);
  }

  const inSight = (from, to) => from >= rowAt(0) - 1 && to <= rowAt(element.clientHeight) + 1;

  function revealRow(row) {
    if (rowHeight() < readableRow || !inSight(row, row + 1)) place(Math.max(rowHeight(), 20), row + 0.5);
  }

  function wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return; // a pinch on a touchpad sets ctrlKey
    event.preventDefault();
    zoom(Math.exp(-Math.min(Math.max(event.deltaY, -40), 40) / 100), pointerY(event));
  }

  function press(event) {
    const factor = { '+': zoomStep, '=': zoomStep, '-': 1 / zoomStep, 0: 0 }[event.key];
    if (factor !== undefined && !event.ctrlKey && !event.metaKey) zoom(factor);
  }

  function click(event) {
    const { tree, cut } = state;
    const row = Math.floor(rowAt(pointerY(event)));
    const named = event.target.closest('[data-node]');
    const depth = (event.clientX - picture.getBoundingClientRect().left - margin) / (leafEdge(element.clientWidth) - margin);
    if (named) pickNode(Number(named.dataset.node));
    else if (row >= tree.rows.length) return;
    else if (depth < 1) pickNode(tree.clusterAt(row, cutAt(Math.max(depth, 0), tree.leaves)));
    else if (rowHeight() >= readableRow) pickTerm(tree.terms[tree.rows[row]]);
    else pickNode(tree.clusterAt(row, cut));
  }

  /** Takes any of tree, cut, selected and markedRows. */
  function set(changes) {
    Object.assign(state, changes);
    state.clusters = state.tree.cut(state.cut);
    resize();
  }

  const onceSized = (action) => (target) => {
    if (element.clientHeight) action(target);
    else postponed = () => action(target);
  };

  const observer = new ResizeObserver(() => {
    resize();
    postponed?.();
    postponed = undefined;
  });
  observer.observe(element);
  leaving.addEventListener('abort', () => observer.disconnect());

  const controls = h('div.row.zoom',
    button('−', () => zoom(1 / zoomStep), '', { 'aria-label': 'Zoom out' }),
    button('+', () => zoom(zoomStep), '', { 'aria-label': 'Zoom in' }),
    button('Fit', () => zoom(0)));
  return { element, controls, set, reveal: onceSized(reveal), revealRow: onceSized(revealRow) };
}
