// Entries of the curators' log, as several views show them.

import { href } from './address.js';
import { fill, h, joined } from './dom.js';
import { undo } from './edit.js';
import { count, moment } from './format.js';
import { button, conceptLink, facts, sentence } from './parts.js';
import { isMe, mayEdit, query } from './session.js';
import { toastError } from './toast.js';

const linkFields = (changes) => `candidate { id version } changes(first: ${changes}) { concept { id name version } other { id name version } }`;

export const actFields = `id curator at summary undone isUndo decisions(first: 1) { totalCount nodes { ${linkFields(6)} } }`;

// An act is found again by its curator and its second.
const decisionQuery = `query($curator: String, $since: String, $until: String, $after: String) {
  decisions(curator: $curator, since: $since, until: $until, first: 100, after: $after) {
    pageInfo { hasNextPage endCursor } nodes { summary act { id } ${linkFields(2)} }
  }
}`;

function conceptsOf({ changes }) {
  return [...new Map(changes.flatMap(({ concept, other }) => [concept, other]).filter(Boolean).map((concept) => [concept.id, concept])).values()];
}

const links = (decision) => [
  ...conceptsOf(decision).map(conceptLink),
  decision.candidate && h('a', { href: href('review', { at: decision.candidate.id }) }, 'the candidate'),
].filter(Boolean);

/** The decisions of a large act, fetched when they are asked for. */
function decisionList({ id, curator, at, decisions: { totalCount } }) {
  const holder = h('div', { tabindex: -1 });
  const lines = [];
  const offer = (label, after) => button(label, () => fetchPage(after).catch(toastError), '.link.small', { 'data-focus': `decisions ${id}` });

  async function fetchPage(after) {
    const { decisions: { nodes, pageInfo } } = await query(decisionQuery, { curator, since: at, until: new Date(Date.parse(at) + 999).toJSON(), after });
    lines.push(...nodes.filter(({ act }) => act.id === id).map((decision) => h('li', facts(sentence(decision.summary), ...links(decision)))));
    fill(holder, h('ul', lines), pageInfo.hasNextPage && offer('More', pageInfo.endCursor));
  }

  fill(holder, offer(`List its ${count(totalCount, 'decision')}`));
  return holder;
}

function actLine(act) {
  const { totalCount, nodes: [last] } = act.decisions;
  const linked = totalCount === 1 ? links(last) : [];
  const verb = isMe(act.curator) ? 'Undo' : 'Overrule';
  const seen = [...conceptsOf(last), last.candidate].filter(Boolean).map(({ version }) => version);
  return h('li',
    h('div', h(act.undone ? 's' : 'span', sentence(act.summary)),
      facts(act.curator, moment(act.at), act.undone && 'undone', linked.length > 0 && joined(linked, ', ')),
      totalCount > 1 && decisionList(act)),
    mayEdit() && !act.undone && !act.isUndo
      && button(verb, () => undo({ id: act.id, overrule: !isMe(act.curator), seen }), '.quiet', { 'aria-label': `${verb}: ${act.summary}` }));
}

export const actList = (acts) => h('ul.lines', { 'aria-label': 'Log' }, acts.map(actLine));
