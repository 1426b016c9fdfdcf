// The sources' entries that were joined into a concept, and the means to join or part them.

import { h, joined } from '../../lib/dom.js';
import { button, card, conceptLink, disclosure, facts, hint } from '../../lib/parts.js';
import { conceptPicker } from '../../lib/picker.js';

export function classCard(concept, change) {
  const split = (code) => button('Split off', () => change('splitConcept', { codes: [code] }), '.link.on-hover', { 'aria-label': `Split off ${code}` });
  const why = (code) => concept.joins.find((join) => join.classes[1].code === code)?.reasons.join('; ');
  const cited = concept.mappings.filter(({ code, prefix }) => prefix !== 'UMLS' && !concept.codes.includes(code));
  return card('In the sources',
    h('ul.lines', concept.classes.map(({ code, source, label }) => h('li',
      h('div', { title: why(code) ? `Joined because ${why(code)}` : '' }, label, facts(source, h('span.code', code))),
      change && concept.codes.length > 1 && split(code)))),
    cited.length > 0 && hint('Mappings: ', joined(cited.map(({ code, relation }) => h('span.code', { title: relation.toLowerCase() }, code)), ', ')),
    concept.mapsTo.length > 0 && hint('Mapped to, but kept apart from: ', joined(concept.mapsTo.map(conceptLink), ', ')),
    change && disclosure('Merge another concept into this one',
      conceptPicker('The concept to merge in', (other) => change('mergeConcepts', { other: other.id }))));
}
