// A concept between its parents and its children. Rows have a fixed height, so edges need no measuring.

import { fill, h, svg } from '../../lib/dom.js';
import { count, number } from '../../lib/format.js';
import { button, card, conceptHref, removeButton } from '../../lib/parts.js';
import { conceptPicker } from '../../lib/picker.js';
import { query } from '../../lib/session.js';
import { toastError } from '../../lib/toast.js';

export const childFields = 'totalCount pageInfo { endCursor } nodes { id name children(first: 0) { totalCount } }';

const childQuery = `query($id: ID!, $after: String) { concept(id: $id) { children(first: 200, after: $after) { ${childFields} } } }`;

const rowHeight = 38;
// The concept stays within this many rows of the top, however long its list of children.
const centredRows = 8;

function node(concept, ...extras) {
  return h('li.node', h('a', { href: conceptHref(concept), title: concept.name }, concept.name), extras);
}

function childNode(child) {
  const below = child.children.totalCount;
  return node(child, below > 0 && h('span.figure', { title: count(below, 'narrower concept') }, `${number(below)} ›`));
}

function drawing(concept, parents, children) {
  const middle = Math.min(Math.max(parents.length, children.length, 2), centredRows) * rowHeight / 2;
  const top = (nodes) => Math.max(0, middle - Math.max(nodes.length, 1) * rowHeight / 2);
  const rowY = (nodes, i) => top(nodes) + (i + 0.5) * rowHeight;
  const curve = (from, to) => svg('path', { d: `M0 ${from}C24 ${from} 24 ${to} 48 ${to}` });
  const edges = (curves) => svg('svg.edges', { width: 48, height: 1, 'aria-hidden': 'true' }, curves);
  const column = (label, nodes) => h('ul', { 'aria-label': label, style: { '--top': `${top(nodes)}px` } },
    nodes.length ? nodes : h('li.hint', `Nothing ${label.toLowerCase()}`));
  return h('div.neighbourhood', { style: { '--row': `${rowHeight}px`, '--middle': `${middle}px` } },
    column('Broader', parents),
    edges(parents.map((_, i) => curve(rowY(parents, i), middle))),
    h('div.self', h('span', { title: concept.name }, concept.name)),
    edges(children.map((_, i) => curve(middle, rowY(children, i)))),
    column('Narrower', children));
}

/** edit is the concept's editor, and false for a reader. */
export function neighbourhood(concept, edit) {
  const holder = h('div', { 'data-stay': true, tabindex: -1 });

  function draw(children, { totalCount, pageInfo }) {
    const more = () => query(childQuery, { id: concept.id, after: pageInfo.endCursor })
      .then(({ concept: { children: page } }) => draw([...children, ...page.nodes], page)).catch(toastError);
    const childNodes = children.map(childNode);
    if (totalCount > children.length) childNodes.push(h('li.node.rest', button(`${number(totalCount - children.length)} more`, more, '.link')));
    const parentNodes = concept.parents.map((parent) => node(parent,
      edit && removeButton(`the parent ${parent.name}`, () => edit.apply('removeParent', { parent: parent.id }))));
    fill(holder, drawing(concept, parentNodes, childNodes));
  }

  draw(concept.children.nodes, concept.children);
  return card('Broader and narrower', holder,
    edit && h('div.short', conceptPicker('Add a broader concept', (parent) => edit.apply('addParent', { parent: parent.id }))));
}
