// A concept's terms, by register, each with its sources.

import { formDialog } from '../../lib/dialog.js';
import { h } from '../../lib/dom.js';
import { registerNames, sameText, scopeNames, words } from '../../lib/format.js';
import { badge, button, card, field, form, removeButton, select, textInput } from '../../lib/parts.js';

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

function synonymDialog(row, edit) {
  formDialog(`Edit “${row.text}”`, (changes) => edit.send('editSynonym', { ...row, ...changes }),
    field('Term', textInput('toText', 'Term', row.text)),
    field('Register', select({ name: 'toRegister', 'aria-label': 'Its register' }, Object.entries(registerNames), row.register)),
    field('Beside the concept, it', select({ name: 'toScope', 'aria-label': 'Its scope' }, Object.entries(scopeNames), row.scope)),
    field('Language, such as en or es', textInput('toLang', 'Language', row.lang)));
}

function synonymLine(synonym, concept, edit) {
  const { text, lang, register, scope } = synonym;
  const row = { text, lang, register, scope };
  const couldName = scope === 'EXACT' && !synonym.hidden && !sameText(text, concept.layName);
  const multilingual = concept.synonyms.some((other) => other.lang !== lang);
  return h('li',
    h('div.row', h('span', { lang }, text),
      multilingual && badge(lang), scope !== 'EXACT' && badge(words(scope)),
      synonym.abbreviation && badge('abbreviation'), synonym.hidden && badge('recognised, never shown')),
    edit && couldName && button('Make lay name', () => edit.apply('setLayName', { text, lang }), '.link.on-hover', { 'aria-label': `Make lay name: ${text}` }),
    edit && button('Edit', () => synonymDialog(row, edit), '.link.on-hover', { 'aria-label': `Edit ${text}`, 'data-focus': `edit ${text}` }),
    h('span.facts', synonym.sources.join(', ')),
    edit && removeButton(text, () => edit.apply('removeSynonym', row)));
}

export function synonymCard(concept, edit) {
  const group = ([register, name]) => {
    const synonyms = distinct(concept.synonyms, register);
    return synonyms.length > 0 && [
      h(`h3.register.${words(register)}`, name),
      h('ul.lines.tight.synonyms', { 'aria-label': name }, synonyms.map((synonym) => synonymLine(synonym, concept, edit))),
    ];
  };
  return card('Synonyms', Object.entries(registerNames).map(group),
    edit && form('.row', ({ synonym, register }) => edit.apply('addSynonym', { text: synonym, register }),
      textInput('synonym', 'New synonym'),
      select({ name: 'register', 'aria-label': 'Register' }, Object.entries(registerNames), 'CONSUMER'),
      h('button', 'Add')));
}
