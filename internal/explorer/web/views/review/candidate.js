// One candidate: what it proposes, what speaks for it, and what a curator may change before accepting it.

import { h } from '../../lib/dom.js';
import { day, decimal, number, registerNames, sameText, shortened, words } from '../../lib/format.js';
import { withTerms } from '../../lib/marks.js';
import { badge, button, conceptLink, facts, field, hint, layName, select, sentence, table } from '../../lib/parts.js';
import { conceptPicker } from '../../lib/picker.js';
import { mayEdit } from '../../lib/session.js';

/** What each kind of candidate says of its term and the one that it was found with. */
export const claims = {
  SYNONYM: 'is another name for',
  COLLOQUIAL: 'is an everyday wording of',
  SPELLING: 'is another spelling of',
  MISSPELLING: 'is a misspelling of',
  ABBREVIATION: 'is short for',
  TRADITIONAL_MEDICINE: 'is a traditional name for',
  IS_A: 'is a kind of',
  MERGE: 'is the same concept as',
  REGISTER: 'has this register as a name of',
  MISSING_CONCEPT: 'is a new concept, nearest to',
};

export const registerOf = (item) => item.changes.register ?? item.register;

const relationOf = (item) => item.changes.relation ?? item.kind;

const definition = (concept) => concept?.definition && h('p.muted', shortened(concept.definition, 260));

function termSide(item) {
  const register = registerOf(item);
  const sure = !item.changes.register && item.confidence && `${Math.round(item.confidence * 100)}% sure`;
  return h('div',
    h('h2', { lang: item.lang }, item.term),
    item.termConcept
      ? [facts(conceptLink(item.termConcept), item.termConcept.id), definition(item.termConcept)]
      : h('div.row', badge(register === 'UNKNOWN' ? 'register unknown' : registerNames[register].toLowerCase(), `.${words(register)}`), facts(sure)));
}

function conceptSide(item) {
  const concept = item.changes.concept ?? item.concept;
  const name = item.changes.concept?.name ?? item.pairedWith;
  if (!concept) return h('div', h('h2', { lang: item.lang }, name), facts('No concept yet: accepting makes one'));
  return h('div',
    h('h2', { lang: item.lang }, name),
    facts(conceptLink(concept), !sameText(concept.layName, name) && layName(concept), concept.id),
    definition(concept));
}

export function proposal(item, queue) {
  const { status, decision } = item;
  return [
    h('div.row.spread',
      h('div.row', facts(`Found by ${item.method}`, `score ${decimal(item.score)}`), item.known && badge('already in the vocabulary')),
      status !== 'PENDING' && h('div.row', badge(words(status), status === 'ACCEPTED' ? '.good' : '.bad'),
        decision && facts(decision.curator, day(decision.at)), mayEdit() && button('Reopen', () => queue.undo(item), '.link'))),
    item.problem && h('p.problem', 'Not saved. ', sentence(item.problem)),
    h('div.proposal', termSide(item), h('p.claim', claims[relationOf(item)]), conceptSide(item)),
  ];
}

function countTable({ term, pairedWith, counts }) {
  return table([['Times used', ([text]) => text], ['By patients', ([, n]) => number(n), 'figure'], ['By professionals', ([, , n]) => number(n), 'figure']],
    [[term, counts.termConsumer, counts.termProfessional], [pairedWith, counts.pairedConsumer, counts.pairedProfessional]]);
}

export function evidence(item) {
  const quote = ({ text, document, revision, pattern }) => h('li',
    h('blockquote', { lang: item.lang }, withTerms(text, [item.term, item.pairedWith])),
    facts(document, revision && `revision ${revision}`, pattern && `pattern: ${pattern}`));
  return [
    h('h3', 'Evidence'),
    item.evidence.length ? h('ul.stack', item.evidence.map(quote)) : hint('The miner kept no sentence for this pair.'),
    item.counts && countTable(item),
  ];
}

/** done is called once a concept is chosen, so that the keys can go on deciding. */
export function changeControls(item, queue, done) {
  const choice = (name, options, chosen) => select({ 'data-focus': name, onchange: ({ target }) => queue.change({ [name]: target.value }) }, options, chosen);
  const relations = Object.keys(claims).filter((kind) => kind === item.kind || !['REGISTER', 'MISSING_CONCEPT'].includes(kind));
  return h('div.row.changes',
    !['IS_A', 'MERGE'].includes(relationOf(item)) && field('Register', choice('register', Object.entries(registerNames), registerOf(item))),
    field('Relation', choice('relation', relations.map((kind) => [kind, claims[kind]]), relationOf(item))),
    h('div.field', h('span', 'Concept'), conceptPicker('Attach to another concept', (concept) => {
      queue.change({ concept });
      done();
    })));
}
