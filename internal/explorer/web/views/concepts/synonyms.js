// A concept's terms, by register, each with its sources.

import { h } from '../../lib/dom.js';
import { registerNames, sameText, words } from '../../lib/format.js';
import { badge, button, card, form, removeButton, select, textInput } from '../../lib/parts.js';

/**
 * Spellings that differ only in letter case are one term, here as for removeSynonym.
 * A source that gives a term no register is listed with those that give it one.
 */
function distinct(synonyms, register) {
  const groups = Map.groupBy(synonyms, ({ text, lang, scope, hidden }) => [text.toLowerCase(), lang, scope, hidden].join());
  return [...groups.values()].flatMap((same) => {
    const first = same.find((synonym) => synonym.register === register);
    const agreeing = same.filter((synonym) => [register, 'UNKNOWN'].includes(synonym.register));
    if (!first || register === 'UNKNOWN' && agreeing.length < same.length) return [];
    return { ...first, sources: [...new Set(agreeing.flatMap(({ sources }) => sources))] };
  });
}

function synonymLine(synonym, concept, change) {
  const { text, lang, scope } = synonym;
  const couldName = scope === 'EXACT' && !synonym.hidden && !sameText(text, concept.layName);
  const multilingual = concept.synonyms.some((other) => other.lang !== lang);
  return h('li',
    h('div.row', h('span', { lang }, text),
      multilingual && badge(lang), scope !== 'EXACT' && badge(words(scope)),
      synonym.abbreviation && badge('abbreviation'), synonym.hidden && badge('recognised, never shown')),
    change && couldName && button('Make lay name', () => change('setLayName', { text, lang }), '.link.on-hover', { 'aria-label': `Make lay name: ${text}` }),
    h('span.facts', synonym.sources.join(', ')),
    change && removeButton(text, () => change('removeSynonym', { text, lang })));
}

export function synonymCard(concept, change) {
  const group = ([register, name]) => {
    const synonyms = distinct(concept.synonyms, register);
    return synonyms.length > 0 && [
      h(`h3.register.${words(register)}`, name),
      h('ul.lines.tight', { 'aria-label': name }, synonyms.map((synonym) => synonymLine(synonym, concept, change))),
    ];
  };
  return card('Synonyms', Object.entries(registerNames).map(group),
    change && form('.row', ({ synonym, register }) => change('addSynonym', { text: synonym, register }),
      textInput('synonym', 'New synonym'),
      select({ name: 'register', 'aria-label': 'Register' }, Object.entries(registerNames), 'CONSUMER'),
      h('button', 'Add')));
}
