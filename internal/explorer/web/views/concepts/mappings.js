// The codes of other systems that a concept is tied to.

import { h, joined } from '../../lib/dom.js';
import { curatorSource } from '../../lib/format.js';
import { badge, card, conceptLink, disclosure, form, hint, removeButton, select, textInput } from '../../lib/parts.js';

const relations = { EXACT: 'the same', CLOSE: 'nearly the same', BROAD: 'means more', NARROW: 'means less', RELATED: 'related', XREF: 'cited' };
const shownAtOnce = 6;

const isCurated = ({ sources }) => sources.includes(curatorSource);

export function mappingCard(concept, edit) {
  const line = (mapping) => h('li',
    h('div.row', h('span', mapping.code), badge(relations[mapping.relation], mapping.relation === 'EXACT' ? '.good' : '')),
    h('span.facts', mapping.sources.join(', ')),
    edit && isCurated(mapping) && removeButton(`the mapping ${mapping.code}`, () => edit.apply('removeMapping', { code: mapping.code })));
  const lines = concept.mappings.filter(({ code }) => !concept.codes.includes(code)).sort((a, b) => isCurated(b) - isCurated(a)).map(line);
  const rest = lines.splice(shownAtOnce);
  return card('Mappings',
    lines.length ? h('ul.lines.tight', { 'aria-label': 'Mappings' }, lines) : hint('It cites no code of another system.'),
    rest.length > 0 && disclosure(`${rest.length} more`, h('ul.lines.tight', rest)),
    concept.mapsTo.length > 0 && hint('Mapped to, but kept apart from: ', joined(concept.mapsTo.map(conceptLink), ', ')),
    edit && form('.row', ({ code, relation }) => edit.apply('addMapping', { code: code.trim(), relation }),
      textInput('code', 'A code, such as ICD10CM:E11'),
      select({ name: 'relation', 'aria-label': 'What the code means' }, Object.entries(relations).filter(([relation]) => relation !== 'XREF'), 'EXACT'),
      h('button', 'Add')));
}
