// Review: the miners' candidates with their evidence, worked from the keyboard.

import { curatorsOnly } from '../lib/account.js';
import { amended, go, href, remember } from '../lib/address.js';
import { fill, h } from '../lib/dom.js';
import { count, number, words } from '../lib/format.js';
import { button, checkbox, command, conceptLink, empty, facts, heading, removeButton, select } from '../lib/parts.js';
import { region } from '../lib/region.js';
import { mayEdit } from '../lib/session.js';
import { changeControls, claims, evidence, proposal } from './review/candidate.js';
import { allSaved, candidateQuery, claimOf, pageQuery, Queue, unsavedCount } from './review/queue.js';

const actions = [
  { key: 'a', label: 'Accept', classes: '.primary', edits: true, run: (queue) => queue.decide('ACCEPTED') },
  { key: 'r', label: 'Reject', edits: true, run: (queue) => queue.decide('REJECTED') },
  { key: 's', label: 'Skip', run: (queue) => queue.moveTo(queue.position + 1) },
  { key: 'u', label: 'Undo', edits: true, run: (queue) => queue.undo() },
  { key: 'b', label: 'Back', classes: '.quiet', run: (queue) => queue.moveTo(queue.position - 1) },
  { key: 'l', label: 'Switch register', classes: '.quiet', edits: true, run: flipRegister },
];

function flipRegister(queue) {
  const item = queue.current;
  if (item) queue.change({ register: claimOf(item, item.changes).register === 'CONSUMER' ? 'PROFESSIONAL' : 'CONSUMER' });
}

const allowedActions = () => actions.filter((action) => !action.edits || mayEdit());

function readFilter(params) {
  const [concept, method, kind, status] = ['concept', 'method', 'kind', 'status'].map((name) => params.get(name));
  const pending = !status || status === 'PENDING';
  return { concept, method, kind, status: status ?? 'PENDING', known: pending && !params.has('known') ? false : null };
}

const filtering = (changes) => go(amended({ at: null, ...changes }));

const filterControls = (filter) => async (ask) => {
  const { candidateMethods, concept } = await ask('query($id: ID!) { candidateMethods { name } concept(id: $id) { id name } }', { id: filter.concept ?? '' });
  const choice = (name, options) => select({
    'aria-label': name, 'data-focus': name, onchange: ({ target }) => filtering({ [name]: target.value }),
  }, options, filter[name]);
  return [
    choice('status', ['PENDING', 'ACCEPTED', 'REJECTED'].map((status) => [status, words(status)])),
    choice('method', [['', 'from any miner'], ...candidateMethods.map(({ name }) => [name, name])]),
    choice('kind', [['', 'of any kind'], ...Object.keys(claims).map((kind) => [kind, words(kind)])]),
    filter.status === 'PENDING' && checkbox('Also pairs that the vocabulary has', filter.known === null, (checked) => filtering({ known: checked && 'too' })),
    concept && h('span.tag', conceptLink(concept), removeButton(concept.name, () => filtering({ concept: null }))),
  ];
};

const statusMarks = { ACCEPTED: '✓', REJECTED: '✕', PENDING: '' };

function upcoming(queue) {
  const from = Math.max(0, queue.position - 3);
  const line = (item, i) => h('li', button([
    h(`span.status.${words(item.status)}`, { title: words(item.status) }, item.problem ? '!' : statusMarks[item.status]),
    h('span', item.term, h('small', item.pairedWith)),
  ], () => queue.moveTo(from + i), '', { 'aria-current': item === queue.current && 'true', 'data-focus': item.id }));
  return h('ol.queue', queue.items.slice(from, from + 11).map(line));
}

function ending(queue, restart) {
  if (queue.hasMore) return h('div.empty', h('p.loading', 'Fetching more…'), button('Try again', () => queue.moveTo(queue.position)));
  return empty('That is the end of the queue', `You made ${count(queue.decided.length, 'decision')}. `, button('Start again', restart, '.link'), ' to see any that you skipped.');
}

function desk(queue, restart, leaving) {
  const [progress, list, top, bottom] = [h('div', { role: 'status' }), h('div'), h('div.stack', { 'aria-live': 'polite' }), h('div.stack')];
  const element = h('div.desk', { tabindex: -1 },
    h('section.card',
      h('div.row.actions',
        allowedActions().map(({ key, label, classes, run }) => button([label, h('kbd', key)], () => run(queue), classes, { 'aria-keyshortcuts': key })),
        !mayEdit() && curatorsOnly('accept or reject')),
      top, bottom),
    h('section.card', { 'aria-label': 'Queue' }, progress, list));
  let drawn;

  // A save that ends must not redraw the controls under the curator's hands.
  function drawCandidate(item) {
    const state = JSON.stringify(item ? [item.id, item.status, item.changes, item.problem] : [queue.hasMore, queue.decided.length]);
    if (state === drawn) return;
    drawn = state;
    fill(top, item ? proposal(item, queue) : ending(queue, restart));
    fill(bottom, item && [mayEdit() && changeControls(item, queue, () => element.focus({ preventScroll: true })), evidence(item)]);
  }

  function draw() {
    fill(progress, h('h2', count(queue.total, 'candidate')),
      facts(`${number(queue.decided.length)} decided here`, unsavedCount() ? 'saving…' : queue.decided.length > 0 && 'all saved'));
    fill(list, upcoming(queue));
    drawCandidate(queue.current);
  }

  queue.onChange = () => {
    if (leaving.aborted || !element.isConnected) return;
    draw();
    if (!element.closest('[aria-busy]')) remember({}, amended({ at: queue.current?.id }));
  };
  draw();
  return element;
}

export function review(leaving) {
  const [filters, body] = [region(leaving, 'div.row'), region(leaving)];
  let queue;

  const queuePage = (filter, at) => async (ask) => {
    queue = null;
    await allSaved();
    const [{ candidates }, { candidate }] = await Promise.all([
      ask(pageQuery, filter),
      ask(candidateQuery, { id: at ?? '' }),
    ]);
    if (!candidates.totalCount && !candidate) {
      return empty('No candidate is here', h('a', { href: href('review', { known: 'too' }) }, 'Drop the filters'), ', or find more with ',
        command('healthlex mine wikipedia'), ' or ', command('healthlex mine embeddings'), '.');
    }
    queue = new Queue(filter, candidates, candidate);
    return desk(queue, () => filtering({}), leaving);
  };

  // A held key must not decide a run of candidates unseen.
  addEventListener('keydown', (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.closest('dialog')) return;
    if (event.target.matches('select, input:not([type=checkbox])')) {
      if (event.key === 'Escape') body.element.focus({ preventScroll: true });
    } else if (queue) {
      allowedActions().find(({ key }) => key === event.key?.toLowerCase())?.run(queue);
    }
  }, { signal: leaving });

  let visits = 0;
  return {
    element: h('div', heading('Review', 'A mined pair answers no query until a curator accepts it.'), h('div.stack', filters.element, body.element)),
    update(params) {
      const filter = readFilter(params);
      return Promise.all([filters.show(filter, filterControls(filter)), body.show(++visits, queuePage(filter, params.get('at')))]);
    },
  };
}
