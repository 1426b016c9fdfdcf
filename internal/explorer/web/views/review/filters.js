// Which candidates are reviewed, one by one or many at once.

import { amended, current, go, href } from '../../lib/address.js';
import { conceptChoice } from '../../lib/choice.js';
import { h } from '../../lib/dom.js';
import { registerNames, words } from '../../lib/format.js';
import { checkbox, command, empty, heading, select } from '../../lib/parts.js';
import { claims } from './claims.js';

const types = {
  status: 'ReviewStatus', known: 'Boolean', concept: 'ID', under: 'ID', method: 'String', kind: 'CandidateKind',
  register: 'Register', group: 'String', minScore: 'Float', maxScore: 'Float',
};

/** A query for a page of candidates, whose variables are a filter and `after`. */
export const candidatesQuery = (first, fields) => `query(${Object.entries(types).map(([name, type]) => `$${name}: ${type}`)}, $after: String) {
  candidates(${Object.keys(types).map((name) => `${name}: $${name}`)}, first: ${first}, after: $after) {
    totalCount pageInfo { hasNextPage endCursor } ${fields}
  }
}`;

export function readFilter(params) {
  const status = params.get('status') ?? 'PENDING';
  const score = (name) => (params.has(name) ? Number(params.get(name)) : null);
  return {
    ...Object.fromEntries(Object.keys(types).map((name) => [name, params.get(name)])),
    status, known: status === 'PENDING' && !params.has('known') ? false : null, minScore: score('minScore'), maxScore: score('maxScore'),
  };
}

export const filtering = (changes) => go(amended({ at: null, ...changes }));

const choiceQuery = `query($concept: ID!, $under: ID!) {
  candidateMethods { name } semanticGroups { id name } concept(id: $concept) { id name } under: concept(id: $under) { id name }
}`;

function otherWay() {
  const { view, params } = current();
  const [other, label] = view === 'review' ? ['review/list', 'Review many at once'] : ['review', 'Review one by one'];
  return h('a.more', { href: href(other, { ...Object.fromEntries(params), at: null }) }, label);
}

export const filterControls = (filter) => async (ask) => {
  const { candidateMethods, semanticGroups, concept, under } = await ask(choiceQuery, { concept: filter.concept ?? '', under: filter.under ?? '' });
  const attributes = (name, label) => ({ 'aria-label': label, 'data-focus': `filter ${name}`, onchange: ({ target }) => filtering({ [name]: target.value }) });
  const menu = (name, label, options) => select(attributes(name, label), options, filter[name]);
  const score = (name, label) => h('input.score', { type: 'number', min: 0, max: 1, step: 0.01, value: filter[name], ...attributes(name, label) });
  return [
    menu('status', 'Status', ['PENDING', 'ACCEPTED', 'REJECTED'].map((status) => [status, words(status)])),
    menu('method', 'Miner', [['', 'from any miner'], ...candidateMethods.map(({ name }) => [name, name])]),
    menu('kind', 'Kind', [['', 'of any kind'], ...Object.keys(claims).map((kind) => [kind, words(kind)])]),
    menu('register', 'Register of the term', [['', 'in any register'], ...Object.entries(registerNames).map(([value, name]) => [value, name.toLowerCase()])]),
    menu('group', 'Semantic group', [['', 'in any group'], ...semanticGroups.map(({ id, name }) => [id, name])]),
    conceptChoice('In the branch of', under && { name: `Under ${under.name}` }, (chosen) => filtering({ under: chosen?.id })),
    concept && conceptChoice('For the concept', concept, () => filtering({ concept: null })),
    h('span.row.hint', 'Score', score('minScore', 'Least score'), 'to', score('maxScore', 'Greatest score')),
    filter.status === 'PENDING' && checkbox('Also pairs that the vocabulary has', filter.known === null, (checked) => filtering({ known: checked && 'too' })),
    otherWay(),
  ];
};

/** The frame of both views. In a narrow window the filters start folded. */
export const reviewPage = (filters, body) => h('div', heading('Review', 'A mined pair answers no query until a curator accepts it.'),
  h('div.stack', h('details.folding', { open: matchMedia('(width >= 44rem)').matches }, h('summary', 'Filters'), filters.element), body.element));

export function noCandidates() {
  return empty('No candidate is here', h('a', { href: href(current().view, { known: 'too' }) }, 'Drop the filters'), ', or find more with ',
    command('healthlex mine gaps'), ' or ', command('healthlex mine wikipedia'), '.');
}
