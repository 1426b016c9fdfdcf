// The head of a concept's page: its names and definitions, and the means to change them.

import { href } from '../../lib/address.js';
import { formDialog } from '../../lib/dialog.js';
import { h, joined } from '../../lib/dom.js';
import { count, words } from '../../lib/format.js';
import { badge, button, conceptLink, field, form, hint, textArea, textInput } from '../../lib/parts.js';
import { mergeDialog, retireDialog } from './reshape.js';

const renameDialog = (concept, edit) => formDialog(`Rename ${concept.name}`, ({ text }) => edit.send('setName', { text }),
  field('Professional name', textInput('text', 'Name', concept.name)),
  hint('Its id stays. So does the old name, as a synonym, unless this corrects a curator’s spelling.'));

function definitionDialog(title, register, text, edit) {
  formDialog(title, (values) => edit.send('setDefinition', { text: values.text.trim(), register }),
    textArea('text', title, text),
    hint('The curators’ definition comes before any source’s. Save an empty one to take theirs away.'));
}

function definition(concept, register, text, edit) {
  const [title, lead] = register === 'CONSUMER' ? ['Lay definition', 'For patients: '] : ['Professional definition', ''];
  const source = concept.definitions.find((other) => other.text === text)?.source;
  const open = () => definitionDialog(title, register, text, edit);
  return (text || edit) && h('p.definition',
    text && [lead && h('span.muted', lead), text, ' ', h('span.facts', source), ' '],
    edit && button(text ? 'Edit' : `Write a ${words(title)}`, open, '.link.small', { 'aria-label': `${text ? 'Edit the' : 'Write a'} ${words(title)}`, 'data-focus': title }));
}

function actions(concept, edit) {
  const action = (label, open) => button(label, () => open(concept, edit), '', { 'data-focus': label });
  return h('div.row', action('Rename', renameDialog), action('Merge', mergeDialog), action('Retire', retireDialog),
    h('a.more', { href: href('concepts/new', { parent: concept.id }) }, 'New narrower concept'));
}

/** edit is the concept's editor, and false for a reader. */
export function summary(concept, pending, edit) {
  const kinds = concept.semanticTypes.length ? concept.semanticTypes : concept.semanticGroups;
  const trail = (concept.paths[0] ?? []).slice(1).reverse();
  return h('header.concept',
    trail.length > 0 && h('p.facts', joined(trail.map(conceptLink), ' › ')),
    h('div.row.spread', h('h1', concept.name), edit && actions(concept, edit)),
    h('div.row',
      concept.layName ? h('p.lay-name', h('span.muted', 'In lay words '), h('span.lay', concept.layName)) : h('p.lay-name.muted', 'No lay name yet'),
      edit && form('.row', ({ layName }) => edit.apply('setLayName', { text: layName }),
        textInput('layName', concept.layName ? 'Another lay name' : 'Lay name'), h('button', 'Set'))),
    definition(concept, 'CONSUMER', concept.layDefinition, edit),
    definition(concept, 'PROFESSIONAL', concept.definition, edit),
    h('div.row', h('span.code', concept.id), kinds.map((kind) => badge(kind.name)),
      pending > 0 && h('a', { href: href('review', { concept: concept.id }) }, `${count(pending, 'candidate')} to review`)));
}
