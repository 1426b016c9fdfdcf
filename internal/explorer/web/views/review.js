// Review: the miners' candidates with their evidence, worked from the keyboard.

import { curatorsOnly } from '../lib/account.js';
import { amended, remember } from '../lib/address.js';
import { fill, h } from '../lib/dom.js';
import { count, number, words } from '../lib/format.js';
import { flush, isStalled, refused, waiting } from '../lib/outbox.js';
import { button, empty, facts } from '../lib/parts.js';
import { region } from '../lib/region.js';
import { mayEdit } from '../lib/session.js';
import { changeControls, evidence, proposal } from './review/candidate.js';
import { filterControls, filtering, noCandidates, readFilter, reviewPage } from './review/filters.js';
import { outcomeLine } from './review/outcome.js';
import { candidateQuery, pageQuery, Queue } from './review/queue.js';

const actions = [
  { key: 'a', label: 'Accept', classes: '.primary', edits: true, run: (queue) => queue.decide('ACCEPTED') },
  { key: 'r', label: 'Reject', edits: true, run: (queue) => queue.decide('REJECTED') },
  { key: 's', label: 'Skip', run: (queue) => queue.moveTo(queue.position + 1) },
  { key: 'u', label: 'Undo', edits: true, run: (queue) => queue.undo() },
  { key: 'b', label: 'Back', classes: '.quiet', run: (queue) => queue.moveTo(queue.position - 1) },
  { key: 'l', label: 'Switch register', classes: '.quiet', edits: true, run: flipRegister },
];

function flipRegister(queue) {
  if (queue.current) queue.change({ register: queue.current.claim.register === 'CONSUMER' ? 'PROFESSIONAL' : 'CONSUMER' });
}

const allowedActions = () => actions.filter((action) => !action.edits || mayEdit());

const statusMarks = { ACCEPTED: '✓', REJECTED: '✕', PENDING: '' };

function upcoming(queue) {
  const from = Math.max(0, queue.position - 3);
  const line = (item, i) => h('li', button([
    h(`span.status.${words(item.status)}`, { title: words(item.status) }, item.refusal ? '!' : statusMarks[item.status]),
    h('span', item.term, h('small', item.pairedWith)),
  ], () => queue.moveTo(from + i), '', { 'aria-current': item === queue.current && 'true', 'data-focus': item.id }));
  return h('ol.queue', queue.items.slice(from, from + 11).map(line));
}

function ending(queue) {
  if (queue.hasMore) return h('div.empty', h('p.loading', 'Fetching more…'), button('Try again', () => queue.moveTo(queue.position)));
  return empty('That is the end of the queue', `You made ${count(queue.decidedCount, 'decision')}. `, button('Start again', () => filtering({}), '.link'), ' to see any that you skipped.');
}

function savingState(queue) {
  if (waiting().length) return isStalled() ? `${number(waiting().length)} not saved yet` : 'saving…';
  return refused().length ? `${number(refused().length)} refused` : queue.acts.length > 0 && 'all saved';
}

function desk(queue, leaving) {
  const [progress, list, top, bottom] = [h('div', { role: 'status' }), h('div'), h('div.stack', { 'aria-live': 'polite' }), h('div.stack')];
  const outcome = region(leaving);
  const element = h('div.desk', { tabindex: -1 },
    h('section.card',
      h('div.row.actions',
        allowedActions().map(({ key, label, classes, run }) => button([label, h('kbd', key)], () => run(queue), classes, { 'aria-keyshortcuts': key })),
        !mayEdit() && curatorsOnly('accept or reject')),
      top, mayEdit() && h('div.outcome', { 'aria-live': 'polite' }, outcome.element), bottom),
    h('section.card', { 'aria-label': 'Queue' }, progress, list));
  const changing = {
    change: (changes) => queue.change(changes),
    attach(concept) {
      const { relation } = queue.current.claim;
      queue.change({ concept, relation: relation === 'MISSING_CONCEPT' ? 'SYNONYM' : relation });
      element.focus({ preventScroll: true }); // so that the keys go on deciding
    },
  };
  const drawn = new Map();

  // A save that ends must not redraw the controls under the curator's hands.
  function redraw(part, state, content) {
    if (drawn.get(part) === JSON.stringify(state)) return;
    drawn.set(part, JSON.stringify(state));
    fill(part, content());
  }

  function draw() {
    const item = queue.current;
    const claim = item && [item.id, item.claim, item.isChangeable];
    const tally = [`${number(queue.decidedCount)} decided here`, savingState(queue)];
    redraw(progress, tally, () => [h('h2', count(queue.total, 'candidate')), facts(...tally)]);
    fill(list, upcoming(queue));
    redraw(top, item ? [claim, item.status, item.version, item.isWaiting, item.refusal] : [queue.hasMore, tally], () => (item ? proposal(item, queue) : ending(queue)));
    redraw(bottom, claim ?? null, () => item && [mayEdit() && item.isChangeable && changeControls(item, changing), evidence(item)]);
    const isOpen = mayEdit() && item?.status === 'PENDING' && !item.isWaiting;
    outcome.show(isOpen && [claim, item.version], (ask) => {
      fill(outcome.element); // the last one's buttons must not act on this one
      return isOpen && outcomeLine(item.id, item.claim, changing)(ask);
    });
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
  const [filters, body] = [region(leaving, 'div.row.filters'), region(leaving)];
  let queue;
  let visit = new AbortController();

  const queuePage = (filter, at) => async (ask) => {
    queue = null;
    visit.abort();
    visit = new AbortController();
    const over = AbortSignal.any([leaving, visit.signal]);
    await flush();
    const [{ candidates }, { candidate }] = await Promise.all([ask(pageQuery, filter), ask(candidateQuery, { id: at ?? '' })]);
    if (!candidates.totalCount && !candidate) return noCandidates();
    queue = new Queue(filter, candidates, candidate, over);
    return desk(queue, over);
  };

  // Only a box for text keeps its letters. A held key must not decide a run of candidates unseen.
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest('dialog')) return;
    if (event.target.matches('input:not([type=checkbox], [type=number])')) {
      if (event.key === 'Escape') body.element.focus({ preventScroll: true });
      return;
    }
    const action = allowedActions().find(({ key }) => key === event.key?.toLowerCase());
    if (!action) return;
    event.preventDefault(); // a menu would take the letter as a choice
    if (queue && !event.repeat) action.run(queue);
  }, { signal: leaving });

  let visits = 0;
  return {
    element: reviewPage(filters, body),
    refresh: () => (queue ? queue.refresh() : body.reload()),
    update(params) {
      const filter = readFilter(params);
      return Promise.all([filters.show(filter, filterControls(filter)), body.show(++visits, queuePage(filter, params.get('at')))]);
    },
  };
}
