// How much of what patients write is understood, and what a curator could do about the rest.

import { href } from '../../lib/address.js';
import { h } from '../../lib/dom.js';
import { editor } from '../../lib/edit.js';
import { count, number, shortened } from '../../lib/format.js';
import { withTerms } from '../../lib/marks.js';
import { button, card, command, conceptLink, facts, hint, meter } from '../../lib/parts.js';
import { mayEdit } from '../../lib/session.js';
import { claims } from '../review/claims.js';

export const coverageFields = `questions understood share gapCount
  gaps(first: 8) { id term kind people concept { name } evidence { text } }
  jargon(first: 10) { questions wording concept { id name version } }`;

const percent = new Intl.NumberFormat('en', { style: 'percent', minimumFractionDigits: 1 }).format;

export function shareCard({ questions, understood, share }) {
  return h('section.card.understood',
    h('p', h('strong', percent(share)), ' of questions are understood'),
    meter(share),
    hint(`${number(understood)} of ${count(questions, 'question')} are found to be about some concept. It rises as gaps are filled.`));
}

function gapLine({ id, term, kind, people, concept, evidence: [example] }) {
  return h('li',
    h('div', h('a', { href: href('review', { method: 'gaps', at: id }) }, term), ' ',
      h('span.muted', concept && kind !== 'MISSING_CONCEPT' ? `${claims[kind]} ${concept.name}` : 'is a new concept'),
      example && h('small', withTerms(shortened(example.text, 160), [term]))),
    h('span.figure', count(people, 'person', 'people')));
}

export function gapCard({ gapCount, gaps }) {
  const title = 'What patients write that the vocabulary lacks';
  if (gapCount === null) return card(title, hint('Run ', command('healthlex mine gaps'), ' to find out.'));
  if (!gapCount) return card(title, hint('No gap awaits a verdict.'));
  return card(title, hint('By how many people wrote it, each with what the miner proposes.'),
    h('ul.lines', { 'aria-label': 'Gaps' }, gaps.map(gapLine)),
    h('a.more', { href: href('review', { method: 'gaps' }) }, `Review ${count(gapCount, 'gap')}`));
}

export function jargonCard({ jargon }) {
  function line({ concept, questions, wording }) {
    const edit = editor(concept);
    const use = () => edit.apply('setLayName', { text: wording });
    return h('li',
      h('div', conceptLink(concept), wording && facts(['Perhaps ', h('span.lay', wording)])),
      wording && mayEdit() && button('Use it', use, '.quiet', { 'aria-label': `Make “${wording}” the lay name of ${concept.name}` }),
      h('span.figure', count(questions, 'question')));
  }
  return card('Jargon without a lay name',
    hint(jargon.length ? 'The most met first. Open one to name it.' : 'No question mentions any.'),
    h('ul.lines', { 'aria-label': 'Jargon' }, jargon.map(line)));
}
