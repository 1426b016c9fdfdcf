// One candidate: what it proposes, what speaks for it, and what a curator may change before accepting it.

import { h } from '../../lib/dom.js';
import { count, day, decimal, number, registerNames, sameText, scopeNames, shortened, words } from '../../lib/format.js';
import { withTerms } from '../../lib/marks.js';
import { badge, button, conceptLink, facts, field, hint, layName, select, sentence, table } from '../../lib/parts.js';
import { conceptPicker } from '../../lib/picker.js';
import { mayEdit } from '../../lib/session.js';
import { claims } from './claims.js';

/** The relations that act on the term's own concept, and add no synonym. */
const joinsConcepts = (relation) => relation === 'IS_A' || relation === 'MERGE';

const definition = (concept) => concept?.definition && h('p.muted', shortened(concept.definition, 260));

function termSide(item, { register, relation, scope, concept }) {
  const own = item.termConcept;
  const title = h('h2', { lang: item.lang }, item.term);
  if (joinsConcepts(relation)) return h('div', title, own && own.id !== concept?.id && [facts(conceptLink(own), own.id), definition(own)]);
  const sure = register === item.register && item.confidence && `${Math.round(item.confidence * 100)}% sure`;
  return h('div', title,
    h('div.row', badge(register === 'UNKNOWN' ? 'register unknown' : registerNames[register].toLowerCase(), `.${words(register)}`),
      scope !== 'EXACT' && badge(words(scope)), facts(sure)),
    own && own.id !== concept?.id && facts(['Already a name of ', conceptLink(own)]));
}

function conceptSide(item, { relation, concept }) {
  if (!concept || relation === 'MISSING_CONCEPT') {
    return h('div', h('h2', { lang: item.lang }, item.pairedWith), !concept && item.kind !== 'MISSING_CONCEPT' && facts('No concept yet'));
  }
  const name = item.status === 'PENDING' && concept === item.concept ? item.pairedWith : concept.name;
  return h('div',
    h('h2', { lang: item.lang }, name),
    facts(conceptLink(concept), !sameText(concept.layName, name) && layName(concept), concept.id),
    definition(concept));
}

function provenance({ methods, score, people, reach }) {
  return facts(`Found by ${methods.join(', ')}`, `score ${decimal(score)}`,
    people > 0 && `written by ${count(people, 'person', 'people')}`, reach > 0 && `would affect ${count(reach, 'question')}`);
}

export function proposal(item, queue) {
  const { status, decision, claim } = item;
  return [
    h('div.row.spread',
      h('div.row', provenance(item), status === 'PENDING' && item.known && badge('already in the vocabulary')),
      status !== 'PENDING' && h('div.row', badge(words(status), status === 'ACCEPTED' ? '.good' : '.bad'),
        decision ? facts(decision.curator, day(decision.at)) : facts('not saved yet'),
        mayEdit() && button(item.isAnothers ? `Reopen, overruling ${decision.curator}` : 'Reopen', () => queue.reopen(item), '.link'))),
    item.refusal && h('p.problem', 'Not saved. ', sentence(item.refusal)),
    h('div.proposal', termSide(item, claim), h('p.claim', claims[claim.relation]), conceptSide(item, claim)),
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

/** change(changes) and attach(concept) alter the claim. */
export function changeControls({ kind, claim }, { change, attach }) {
  const choice = (name, label, options) => field(label, select({
    'aria-label': label, 'data-focus': name, onchange: ({ target }) => change({ [name]: target.value }),
  }, options, claim[name]));
  const relations = Object.entries(claims).filter(([other]) => other === kind || !['REGISTER', 'MISSING_CONCEPT'].includes(other));
  return h('div.row.changes',
    choice('relation', 'Relation', relations),
    !joinsConcepts(claim.relation) && [
      choice('register', 'Register', Object.entries(registerNames)),
      choice('scope', 'Scope', Object.entries(scopeNames)),
    ],
    h('div.field', h('span', 'Concept'), conceptPicker('Attach to another concept', attach)));
}
