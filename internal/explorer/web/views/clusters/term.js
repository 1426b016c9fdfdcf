// A term of a clustering: how the corpus uses it, and why it is close to another.

import { amended, go } from '../../lib/address.js';
import { h, joined } from '../../lib/dom.js';
import { editor } from '../../lib/edit.js';
import { count, decimal, number } from '../../lib/format.js';
import { withTerms } from '../../lib/marks.js';
import { badge, bothNames, conceptHref, disclosure, facts, hint, meter } from '../../lib/parts.js';
import { picker } from '../../lib/picker.js';
import { mayEdit } from '../../lib/session.js';

const searchQuery = `query($name: String!, $text: String!, $cut: Int) {
  clustering(name: $name) { search(text: $text) { text frequency cluster(cut: $cut) { id version label } } }
}`;

const termQuery = `query($name: String!, $text: String!) {
  clustering(name: $name) { term(text: $text) { text forms cValue frequency moved sentences concept { id name layName } } }
}`;

const whyQuery = `query($name: String!, $a: String!, $b: String!) {
  clustering(name: $name) {
    explain(a: $a, b: $b) { similarity cluster { id size } reasons { coefficient value weight shared(first: 4) { text } } }
  }
}`;

/** Finds a term of the clustering that place() names, with its cluster in that cut. */
export function termPicker(label, place, pick) {
  return picker({
    label, pick,
    search: async (text, ask) => (await ask(searchQuery, { ...place(), text })).clustering?.search ?? [],
    option: (term) => [h('span', term.text, h('small', `in ${term.cluster.label}`)), h('span.figure', number(term.frequency))],
    none: () => 'No clustered term has this in it. Try fewer letters.',
  });
}

const contexts = { base: 'Word', form: 'Word form', verb: 'Nearest verb', noun: 'Nearest noun', preposition: 'Nearest preposition' };
const otherReasons = {
  coordination: 'Listed together', head: 'Same head word', modifiers: 'Same modifiers', ending: 'Same word ending', meaning: 'Alike in meaning',
  embedding: 'Used alike (embedding)', 'is-a': 'Close in the is-a hierarchy',
};

function reasonName(coefficient) {
  const [, side, context, length] = coefficient.match(/^(left|right)-([a-z]+)(?:-(\d))?$/) ?? [];
  if (!side) return otherReasons[coefficient] ?? coefficient;
  return `${length ? `${length} parts of speech` : contexts[context]} ${side === 'left' ? 'before' : 'after'}`;
}

function why({ similarity, cluster, reasons }, other) {
  const added = (reason) => reason.value * reason.weight;
  const line = (reason) => h('li',
    h('div.row.spread', reasonName(reason.coefficient), h('span.figure', `+${added(reason).toFixed(3)}`)),
    meter(added(reason) / added(reasons[0])),
    reason.shared.length > 0 && h('div.row', reason.shared.map((shared) => badge(shared.text))));
  const lines = reasons.filter((reason) => added(reason) >= 0.0005).map(line);
  const smaller = lines.splice(4);
  return h('div.stack.why',
    h('div', h('h3', `What it shares with “${other}”`),
      facts(`Similarity ${decimal(similarity)}`, h('a', { href: amended({ cluster: cluster.id }) }, `they meet in a cluster of ${number(cluster.size)}`))),
    lines.length ? h('ul.reasons', lines) : hint('They have nothing in common. Compare it with a nearer term.'),
    smaller.length > 0 && disclosure(count(smaller.length, 'smaller reason'), h('ul.reasons', smaller)));
}

/** The card of the term text, compared with other if that is given. */
export const termCard = ({ name, cut }, text, other) => async (ask) => {
  const term = (await ask(termQuery, { name, text })).clustering?.term;
  if (!term) return h('section.card', hint(`This clustering has no term “${text}”. Find another above.`));
  const comparison = other && (await ask(whyQuery, { name, a: text, b: other })).clustering.explain;
  const quotes = term.sentences.map((sentence) => h('blockquote', withTerms(sentence, [term.text, ...term.forms])));
  const place = () => ({ name, cut });
  return h('section.card', { 'aria-label': 'Term' },
    h('div',
      h('div.row.spread', h('h2', term.text), h('a.facts', { href: amended({ term: null, with: null }) }, 'Close')),
      facts(count(term.frequency, 'use'), `C-value ${term.cValue.toFixed(1)}`, term.moved && 'moved by a curator',
        term.forms.length > 0 && ['also ', joined(term.forms.slice(0, 4), ', ')])),
    h('p', term.concept ? ['Names ', h('a', { href: conceptHref(term.concept) }, bothNames(term.concept))] : badge('in no vocabulary yet', '.good')),
    comparison ? [why(comparison, other), quotes.length > 0 && disclosure('Sentences', quotes)] : quotes,
    termPicker('Compare with another term', place, (found) => go(amended({ with: found.text }))),
    mayEdit() && termPicker('Move to the cluster of another term', place, (found) => editor(found.cluster).apply('moveTerm', { term: term.text })));
};
