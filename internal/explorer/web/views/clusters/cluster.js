// A cluster: its members, and the means to rename it, add to it and promote it.

import { curatorsOnly } from '../../lib/account.js';
import { amended } from '../../lib/address.js';
import { fill, h } from '../../lib/dom.js';
import { editor } from '../../lib/edit.js';
import { count, decimal, number } from '../../lib/format.js';
import { badge, bars, button, card, conceptHref, conceptLink, disclosure, facts, form, hint, textInput } from '../../lib/parts.js';
import { mayEdit, query } from '../../lib/session.js';
import { toastError } from '../../lib/toast.js';
import { promotionDialog } from './promotion.js';
import { termPicker } from './term.js';

const memberFields = 'members(first: 100, after: $after) { text frequency moved concept { id name } }';

const clusterQuery = `query($id: ID!, $after: String) {
  cluster(id: $id) {
    id version label renamed size cohesion suggestedParent { id name } concept { id name }
    parent { id size } children { id size }
    ${memberFields}
  }
}`;

const memberQuery = `query($id: ID!, $after: String) { cluster(id: $id) { ${memberFields} } }`;

const listedClusters = 100;

export const clusterHref = (id) => amended({ cluster: id, term: null, with: null });

/** The largest clusters of a cut. */
export function clusterList(tree, cut) {
  const nodes = tree.cut(cut).sort((a, b) => tree.size(b) - tree.size(a));
  return card(count(nodes.length, 'cluster'),
    hint(nodes.length > listedClusters ? `The ${listedClusters} largest. ` : '', 'Open one here or in the tree to see its terms.'),
    bars(nodes.slice(0, listedClusters).map((node) => ({ label: tree.label(node), href: clusterHref(tree.id(node)), value: tree.size(node) }))));
}

function memberLine({ text, frequency, moved, concept }, chosenTerm) {
  return h('li',
    h('div', h('a', { href: amended({ term: text, with: null }), 'aria-current': text === chosenTerm && 'true', 'data-focus': text }, text), ' ', moved && badge('moved')),
    chosenTerm && text !== chosenTerm && h('a.facts', { href: amended({ with: text }), 'aria-label': `Why: ${text}` }, 'why?'),
    concept ? h('a.badge', { href: conceptHref(concept), title: concept.name }, 'known') : badge('new', '.good'),
    h('span.figure', { title: count(frequency, 'use') }, number(frequency)));
}

function memberList({ id, size, members: firstPage }, chosenTerm) {
  const holder = h('div', { tabindex: -1 });
  function draw(members) {
    const more = () => query(memberQuery, { id, after: members.at(-1).text })
      .then(({ cluster }) => draw([...members, ...cluster.members])).catch(toastError);
    fill(holder, h('ul.lines.tight.members', { 'aria-label': 'Members' }, members.map((member) => memberLine(member, chosenTerm))),
      size > members.length && button(`${number(size - members.length)} more`, more, '.link'));
  }
  draw(firstPage);
  return holder;
}

function editing(cluster, place, edit) {
  return h('div.edits',
    disclosure('Rename', form('.row', ({ label }) => edit.apply('renameCluster', { label }),
      textInput('label', 'Name of the cluster', cluster.renamed && cluster.label), h('button', 'Save'))),
    disclosure('Move a term here', termPicker('The term to move here', () => place, (term) => edit.apply('moveTerm', { term: term.text }))),
    h('div', button(cluster.concept ? 'Update the promotion…' : 'Promote…', () => promotionDialog(cluster).catch(toastError), '.link.small', { 'data-focus': 'promote' })));
}

/** The card of a cluster, whose members can be compared with chosenTerm. */
export const clusterCard = (place, id, chosenTerm) => async (ask) => {
  const { cluster } = await ask(clusterQuery, { id });
  const all = h('a', { href: clusterHref(null) }, 'All clusters');
  if (!cluster) return h('section.card', hint('This cluster is gone: its terms were moved, or the clustering was mined again and this page needs reloading. ', all));
  const relative = (other) => h('a', { href: clusterHref(other.id), 'aria-label': `A cluster of ${count(other.size, 'term')}` }, number(other.size));
  const [first, second] = cluster.children;
  return h('section.card', { 'aria-label': 'Cluster' },
    h('div',
      facts(all, cluster.parent && ['part of ', relative(cluster.parent)], second && ['splits into ', relative(first), ' + ', relative(second)]),
      h('h2', cluster.label),
      facts(count(cluster.size, 'term'), `cohesion ${decimal(cluster.cohesion)}`,
        cluster.concept ? ['promoted to ', conceptLink(cluster.concept)] : cluster.suggestedParent && ['probably under ', conceptLink(cluster.suggestedParent)])),
    mayEdit() ? editing(cluster, place, editor(cluster)) : curatorsOnly('rename, move or promote'),
    memberList(cluster, chosenTerm));
};
