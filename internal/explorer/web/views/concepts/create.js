// A new concept, beside those that it might repeat.

import { curatorsOnly } from '../../lib/account.js';
import { go, setTitle } from '../../lib/address.js';
import { conceptChoice } from '../../lib/choice.js';
import { formDialog } from '../../lib/dialog.js';
import { fill, h } from '../../lib/dom.js';
import { announce, send } from '../../lib/edit.js';
import { sameText, shortened } from '../../lib/format.js';
import {
  badge, bothNames, button, card, conceptHref, facts, field, form, heading, hint, labelled, problemLine, sentence, textArea, textInput,
} from '../../lib/parts.js';
import { region } from '../../lib/region.js';
import { mayEdit } from '../../lib/session.js';

const duplicateQuery = 'query($name: String!) { nearDuplicates(name: $name) { term score concept { id name layName definition } } }';

const duplicateLine = ({ term, score, concept }) => h('li',
  h('div', h('p', h('a', { href: conceptHref(concept) }, bothNames(concept))),
    facts(!sameText(term, concept.name) && `also “${term}”`, concept.definition && shortened(concept.definition, 140))),
  score === 1 && badge('has this name', '.bad'));

/** The box is part of the form, and stands only beside the concepts that it overrides. */
const duplicateList = (name) => async (ask) => {
  if (!name) return hint('Type a name to see the concepts that are close to it.');
  const { nearDuplicates } = await ask(duplicateQuery, { name });
  if (!nearDuplicates.length) return hint('No concept has a name like it.');
  return [
    hint('If one of these means the same, open it and add a synonym instead.'),
    h('ul.lines', { 'aria-label': 'Near duplicates' }, nearDuplicates.map(duplicateLine)),
    nearDuplicates[0].score === 1 && h('label.check', h('input', { type: 'checkbox', name: 'distinct' }), 'Mine means something else'),
  ];
};

async function prefixLine(ask) {
  const { idPrefix } = await ask('{ idPrefix }');
  const change = () => formDialog('The prefix of new ids', ({ prefix }) => send('setIdPrefix', { prefix: prefix.trim() }, null),
    textInput('prefix', 'Prefix', idPrefix), hint('A letter, then letters and digits, such as DIAB. No id that exists changes.'));
  return hint(`Its id will start with ${idPrefix}. `, button('Change the prefix', change, '.link', { 'data-focus': 'prefix' }));
}

export function createConcept(leaving) {
  const [page, duplicates, prefix] = [region(leaving), region(leaving, 'div.stack'), region(leaving)];
  const lookFor = (name) => duplicates.show(name.trim(), duplicateList(name.trim()));

  function creation(params, firstParent) {
    let parent = firstParent;
    const problem = problemLine();
    const name = textInput('name', 'Name', params.get('name'));
    name.addEventListener('input', () => lookFor(name.value));

    async function create({ distinct, ...texts }) {
      const given = Object.entries(texts).map(([key, text]) => [key, text.trim() || null]);
      try {
        const saved = await send('createConcept', { ...Object.fromEntries(given), parent: parent?.id, distinct: Boolean(distinct) }, 'id version');
        await go(conceptHref(saved.result));
        await announce(saved);
      } catch (error) {
        fill(problem, 'Not saved. ', sentence(error.message));
        if (error.code === 'DUPLICATE') await duplicates.reload();
      }
    }

    lookFor(name.value);
    return form('.creation', create,
      h('div.card', field('Professional name', name)),
      h('div.duplicates', card('Is it here already?', duplicates.element)),
      h('div.card',
        field('Lay name', h('input', { name: 'layName', value: params.get('lay'), autocomplete: 'off', 'aria-label': 'Lay name' })),
        labelled('Broader concept', conceptChoice('What it is a kind of', parent, (chosen) => { parent = chosen; })),
        field('Professional definition', textArea('definition', 'Professional definition')),
        field('Lay definition', textArea('layDefinition', 'Lay definition')),
        prefix.element, problem, h('div', h('button.primary', 'Create the concept'))));
  }

  return {
    element: h('div', heading('New concept', 'For a meaning that no source has.'), mayEdit() ? page.element : curatorsOnly('create a concept')),
    refresh: prefix.reload,
    update(params) {
      setTitle('New concept');
      return mayEdit() && Promise.all([
        prefix.show(null, prefixLine),
        page.show(String(params), async (ask) => creation(params, (await ask('query($id: ID!) { concept(id: $id) { id name } }', { id: params.get('parent') ?? '' })).concept)),
      ]);
    },
  };
}
