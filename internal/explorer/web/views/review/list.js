// Review in bulk: tick candidates, or all that the filters select, and accept or reject them as one act.

import { curatorsOnly } from '../../lib/account.js';
import { href } from '../../lib/address.js';
import { previewDialog } from '../../lib/dialog.js';
import { fill, h, joined } from '../../lib/dom.js';
import { attemptEdit, isConflict, send } from '../../lib/edit.js';
import { count, decimal, number, registerNames, sameText, words } from '../../lib/format.js';
import { flush } from '../../lib/outbox.js';
import { badge, button, conceptLink, hint, sentence, table } from '../../lib/parts.js';
import { region } from '../../lib/region.js';
import { mayEdit, query } from '../../lib/session.js';
import { toastError } from '../../lib/toast.js';
import { claims } from './claims.js';
import { candidatesQuery, filterControls, noCandidates, readFilter, reviewPage } from './filters.js';

const listQuery = candidatesQuery(100, 'selection nodes { id version term pairedWith lang kind register methods score concept { id name } }');
const mostListed = 1000; // what a mutation takes by id

const acceptanceQuery = `query($ids: [ID!], $selection: String, $except: [ID!]) {
  previewAcceptance(ids: $ids, selection: $selection, except: $except) { decided coins skippedCount skipped(first: 20) { reason candidate { term } } }
}`;

/** If the list turns out to have changed, it is drawn anew, and nothing can be accepted on the old ticks. */
function acceptanceDialog(values, countMerges, reloadList) {
  let isStale = false;
  const noting = (error) => {
    isStale = isConflict(error);
    throw error;
  };

  async function preview(ask) {
    const data = !isStale && await ask(acceptanceQuery, values).catch(noting).catch((error) => (isStale ? reloadList() : Promise.reject(error)));
    if (isStale) return { content: h('p.notice', 'The list has changed since you ticked it. Close this to see it as it stands, and tick again.') };
    const { decided, coins, skippedCount, skipped } = data.previewAcceptance;
    const merges = await countMerges(ask);
    return {
      save: decided > 0 && (() => send('acceptCandidates', values, 'decided').catch(noting)),
      content: [
        h('p', { role: 'status' }, `${count(decided, 'candidate')} will be accepted as proposed, in one act that one Undo takes back.`),
        merges > 0 && h('p.notice', `Among the ticked: ${count(merges, 'merge')} of two concepts into one.`),
        coins.length > 0 && h('div', h('h3', `That coins ${count(coins.length, 'concept')}`), hint(joined(coins, '; '))),
        skippedCount > 0 && h('div', h('h3', `${number(skippedCount)} will be left for you to decide one by one`),
          h('ul.lines.tight', skipped.map(({ candidate, reason }) => h('li', h('div', candidate.term, h('small', sentence(reason))))))),
      ],
    };
  }
  previewDialog({ title: 'Accept the ticked candidates', action: 'Accept them', preview });
}

/** The ticks. With `all`, every selected candidate has one, listed or not, but for those in `marked`. Without it, only those have. */
class Ticks {
  all = false;
  marked = new Map();

  has(candidate) {
    return this.all !== this.marked.has(candidate.id);
  }

  toggle(candidate) {
    if (!this.marked.delete(candidate.id)) this.marked.set(candidate.id, candidate);
  }

  setAll(all) {
    this.all = all;
    this.marked.clear();
  }

  count(total) {
    return this.all ? total - this.marked.size : this.marked.size;
  }

  /** The arguments of a verdict on them, which is refused if they are no longer as they were listed. */
  values(selection) {
    return this.all ? { selection, except: [...this.marked.keys()] } : { ids: [...this.marked.keys()], seen: [...this.marked.values()].map(({ version }) => version) };
  }

  /** How many of them would merge two concepts. */
  async merges(filter, ask) {
    const marked = [...this.marked.values()].filter(({ kind }) => kind === 'MERGE').length;
    if (!this.all) return marked;
    if (filter.kind && filter.kind !== 'MERGE') return 0;
    return (await ask(candidatesQuery(0, ''), { ...filter, kind: 'MERGE' })).candidates.totalCount - marked;
  }
}

const columns = [
  ['Term', ({ id, term, lang }) => h('a', { href: href('review', { at: id }), lang }, term)],
  ['Claim', ({ kind }) => h('span.muted', claims[kind]), 'nowrap'],
  ['Concept', ({ concept, pairedWith }) => (concept ? [conceptLink(concept), !sameText(concept.name, pairedWith) && h('small', pairedWith)] : [pairedWith, ' ', badge('no concept yet')])],
  ['Register', ({ register }) => badge(registerNames[register].toLowerCase(), `.${words(register)}`)],
  ['Miner', ({ methods }) => h('span.facts', methods.join(', '))],
  ['Score', ({ score }) => decimal(score), 'figure'],
];

function sheet(filter, first, reload) {
  const { totalCount, selection } = first;
  const [ticks, tally, rows] = [new Ticks(), h('span.hint', { role: 'status' }), h('div.stack', { tabindex: -1 })];
  let listed = first.nodes;
  let { pageInfo } = first;

  const whenTicked = (action) => () => ticks.count(totalCount) > 0 && action(ticks.values(selection));
  const verdicts = [
    filter.status !== 'ACCEPTED' && button('Accept', whenTicked((values) => acceptanceDialog(values, (ask) => ticks.merges(filter, ask), reload)), '.primary', { 'data-focus': 'accept' }),
    filter.status !== 'REJECTED' && button('Reject', whenTicked((values) => attemptEdit(() => send('rejectCandidates', values, 'decided'))), '', { 'data-focus': 'reject' }),
  ].filter(Boolean);
  const everything = h('input', { type: 'checkbox', onchange() {
    ticks.setAll(everything.checked);
    draw();
  } });

  function drawTally() {
    const ticked = ticks.count(totalCount);
    Object.assign(everything, { checked: ticked === totalCount, indeterminate: ticked > 0 && ticked < totalCount });
    for (const verdict of verdicts) verdict.ariaDisabled = String(!ticked);
    fill(tally, `${number(ticked)} ticked`);
  }

  const box = (candidate) => h('input', { type: 'checkbox', checked: ticks.has(candidate), 'aria-label': `Tick ${candidate.term}`, onchange() {
    ticks.toggle(candidate);
    drawTally();
  } });

  async function more() {
    const { candidates } = await query(listQuery, { ...filter, after: pageInfo.endCursor });
    listed = [...listed, ...candidates.nodes];
    ({ pageInfo } = candidates);
    draw();
  }

  function draw() {
    fill(rows, table([mayEdit() && ['Tick', box], ...columns].filter(Boolean), listed),
      pageInfo.hasNextPage && h('div.row', hint(`${number(listed.length)} of ${number(totalCount)} are listed.`),
        listed.length < mostListed && button('List more', () => more().catch(toastError), '.link.small', { 'data-focus': 'more' })));
    drawTally();
  }

  draw();
  return h('section.card.sheet',
    h('div.row.bulk', h('h2', count(totalCount, 'candidate')),
      mayEdit() ? [h('label.check', everything, `Tick all ${number(totalCount)}`), tally, verdicts] : curatorsOnly('accept or reject')),
    rows);
}

const listPage = (filter, reload) => async (ask) => {
  await flush();
  const { candidates } = await ask(listQuery, filter);
  return candidates.totalCount ? sheet(filter, candidates, reload) : noCandidates();
};

export function reviewList(leaving) {
  const [filters, body] = [region(leaving, 'div.row.filters'), region(leaving)];
  return {
    element: reviewPage(filters, body),
    refresh: body.reload,
    update(params) {
      const filter = readFilter(params);
      return Promise.all([filters.show(filter, filterControls(filter)), body.show(filter, listPage(filter, body.reload))]);
    },
  };
}
