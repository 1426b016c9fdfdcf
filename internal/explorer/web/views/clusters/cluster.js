// A cluster: its members, and the means to rename it, add to it and promote it.

import { curatorsOnly } from '../../lib/account.js';
import { amended } from '../../lib/address.js';
import { fill, h } from '../../lib/dom.js';
import { count, decimal, number } from '../../lib/format.js';
import { badge, bars, button, card, conceptHref, conceptLink, disclosure, facts, field, form, hint, textInput } from '../../lib/parts.js';
import { conceptPicker } from '../../lib/picker.js';
import { query } from '../../lib/session.js';
import { toastError } from '../../lib/toast.js';
import { termPicker } from './term.js';

const memberFields = 'members(first: 100, after: $after) { text frequency moved concept { id name } }';

const clusterQuery = `query($id: ID!, $after: String) {
  cluster(id: $id) {
    id label renamed size cohesion suggestedName suggestedParent { id name }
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

function promotion(cluster, change) {
  let parent;
  const under = h('span', cluster.suggestedParent ? conceptLink(cluster.suggestedParent) : 'none');
  return [
    hint(`Makes a concept of the cluster and of each new term, and puts all ${count(cluster.size, 'term')} under it.`),
    h('div.field', h('span', 'Broader concept: ', under), conceptPicker('Choose another broader concept', (concept) => {
      parent = concept;
      fill(under, conceptLink(concept));
    })),
    form('.stack', ({ name }) => change('promoteCluster', { id: cluster.id, name, parent: parent?.id }),
      field('Name', textInput('name', 'Name of the concept', cluster.suggestedName)),
      h('div', h('button.primary', 'Promote to concepts'))),
  ];
}

function editing(cluster, place, change) {
  const { id } = cluster;
  return h('div.edits',
    disclosure('Rename', form('.row', ({ label }) => change('renameCluster', { id, label }),
      textInput('label', 'Name of the cluster', cluster.renamed && cluster.label), h('button', 'Save'))),
    disclosure('Move a term here', termPicker('The term to move here', () => place, (term) => change('moveTerm', { id, term: term.text }))),
    disclosure('Promote', promotion(cluster, change)));
}

/** The card of a cluster, whose members can be compared with chosenTerm. change is false for a reader. */
export const clusterCard = (place, id, chosenTerm, change) => async (ask) => {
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
        cluster.suggestedParent && ['probably under ', conceptLink(cluster.suggestedParent)])),
    change ? editing(cluster, place, change) : curatorsOnly('rename, move or promote'),
    memberList(cluster, chosenTerm));
};
