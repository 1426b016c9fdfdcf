// The sources' entries that were joined into a concept, and why.

import { h } from '../../lib/dom.js';
import { button, card, facts } from '../../lib/parts.js';
import { splitDialog } from './reshape.js';

function why({ classes: [other], reasons, objections }) {
  return h('p.facts.why-joined', `Joined to ${other.code} because ${reasons.join('; ')}`, objections.length > 0 && `, although ${objections.join('; ')}`, '.');
}

export function classCard(concept, edit) {
  const split = (code) => button('Split off', () => splitDialog(concept, code), '.link.on-hover', { 'aria-label': `Split off ${code}` });
  return card('In the sources',
    h('ul.lines', concept.classes.map(({ code, source, label }) => h('li',
      h('div', label, facts(source, h('span.code', code)),
        concept.joins.filter(({ classes: [, joined] }) => joined.code === code && joined.source === source).map(why)),
      edit && concept.codes.length > 1 && split(code)))));
}
