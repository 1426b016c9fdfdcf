// Releases: the vocabulary as it stood, what has changed since, and either as a file.

import { curatorsOnly } from '../lib/account.js';
import { amended, go } from '../lib/address.js';
import { conceptChoice } from '../lib/choice.js';
import { fill, h } from '../lib/dom.js';
import { download } from '../lib/download.js';
import { count, day } from '../lib/format.js';
import { mutate } from '../lib/mutation.js';
import { button, card, disclosure, facts, field, form, heading, hint, labelled, problemLine, select, sentence, textInput } from '../lib/parts.js';
import { region } from '../lib/region.js';
import { mayEdit } from '../lib/session.js';
import { toast } from '../lib/toast.js';
import { differenceCard } from './releases/difference.js';

const releaseQuery = '{ releases { name title licence baseIri at curator concepts terms credits withheld } }';

const downloadQuery = `query($under: ID!) {
  releases { name } exportFormats { name title } semanticGroups { id name } under: concept(id: $under) { id name }
}`;

const choosing = (changes) => go(amended({ after: null, ...changes }));

function releaseLine({ name, title, licence, at, curator, concepts, terms, credits, withheld }, compare) {
  return h('li',
    h('div', h('strong', name), ' ', title,
      facts(day(at), curator, count(concepts, 'concept'), count(terms, 'term'), licence),
      disclosure('Sources', h('ul.hint', credits.map((credit) => h('li', credit))),
        withheld.length > 0 && hint(`Restricted, and left out of downloads: ${withheld.join(', ')}`))),
    compare && button('What changed', compare, '.link.small', { 'aria-label': `What changed in ${name}` }));
}

function releaseForm(last, done) {
  const problem = problemLine();
  const optional = (name, label, type = 'text') => field(label, h('input', { name, type, value: last?.[name], autocomplete: 'off', 'aria-label': label }));
  async function create(texts) {
    const values = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, text.trim() || null]));
    try {
      await mutate('createRelease', values, { fields: 'name', madeFields: 'id' });
    } catch (error) {
      fill(problem, 'Not released. ', sentence(error.message));
      return;
    }
    await done();
    toast(`Released ${values.name}`);
  }
  return disclosure('Make a release', form('.stack', create,
    hint('It fixes the vocabulary as it stands now, and cannot be undone.'),
    field('Name, such as 2027-01 or v1.2', textInput('name', 'Name of the release')),
    optional('title', 'Title of the vocabulary'), optional('licence', 'Licence'), optional('baseIri', 'Base IRI', 'url'),
    problem, h('div', h('button.primary', 'Release'))));
}

const downloadCard = (params, scope) => async (ask) => {
  const { releases: made, exportFormats, semanticGroups, under } = await ask(downloadQuery, { under: scope.under ?? '' });
  const chosen = { ...scope, release: params.get('release'), format: params.get('format') ?? exportFormats[0].name };
  const menu = (name, label, options) => field(label, select({
    'aria-label': label, 'data-focus': name, onchange: ({ target }) => choosing({ [name]: target.value }),
  }, options, chosen[name]));
  return card('Download', hint('A branch or a group narrows the differences below too.'),
    h('div.row.filters',
      labelled('Branch', conceptChoice('The whole vocabulary', under, (concept) => choosing({ under: concept?.id }))),
      menu('group', 'Semantic group', [['', 'Any group'], ...semanticGroups.map(({ id, name }) => [id, name])])),
    h('div.row.filters',
      menu('release', 'Version', [['', 'As it stands'], ...made.map(({ name }) => [name, name])]),
      menu('format', 'Format', exportFormats.map(({ name, title }) => [name, title])),
      button('Download', () => download('export', chosen), '.primary')));
};

export function releases(leaving) {
  const [list, downloads, changes] = [region(leaving), region(leaving), region(leaving)];
  const refresh = () => Promise.all([list, downloads, changes].map((part) => part.reload()));

  const comparing = (earlier, later) => earlier && (async () => {
    await choosing({ from: earlier.name, to: later.name, aspect: null, action: null });
    changes.element.focus();
  });

  async function releaseCard(ask) {
    const { releases: made } = await ask(releaseQuery);
    return card(count(made.length, 'release'),
      made.length
        ? h('ul.lines', { 'aria-label': 'Releases' }, made.map((release, i) => releaseLine(release, comparing(made[i + 1], release))))
        : hint('Nothing has been released yet.'),
      mayEdit() ? releaseForm(made[0], refresh) : curatorsOnly('make a release'));
  }

  return {
    element: h('div', heading('Releases', 'The vocabulary as it stood at one moment. No later load, edit or upgrade alters a release.'),
      h('div.stack', h('div.halves.start', list.element, downloads.element), changes.element)),
    refresh,
    update(params) {
      const scope = { under: params.get('under'), group: params.get('group') };
      return Promise.all([
        list.show(null, releaseCard),
        downloads.show(String(params), downloadCard(params, scope)),
        changes.show(String(params), differenceCard(params, scope, choosing)),
      ]);
    },
  };
}
