// Entries of the curators' log, as several views show them.

import { href } from './address.js';
import { h, joined } from './dom.js';
import { undo } from './edit.js';
import { count, moment } from './format.js';
import { button, conceptLink, facts, sentence } from './parts.js';
import { isMe, mayEdit } from './session.js';

export const actFields = `id curator at summary undone isUndo
  decisions(first: 4) {
    totalCount
    nodes { candidate { id term version } changes(first: 4) { concept { id name version } other { id name version } } }
  }`;

const distinct = (things) => [...new Map(things.filter(Boolean).map((thing) => [thing.id, thing])).values()];

const linksShown = 6;

function actLine(act) {
  const { totalCount, nodes } = act.decisions;
  const concepts = distinct(nodes.flatMap(({ changes }) => changes.flatMap(({ concept, other }) => [concept, other])));
  const candidates = distinct(nodes.map(({ candidate }) => candidate));
  const verb = isMe(act.curator) ? 'Undo' : 'Overrule';
  const takeBack = () => undo({ id: act.id, overrule: !isMe(act.curator), seen: [...concepts, ...candidates].map(({ version }) => version) });
  return h('li',
    h('div', h(act.undone ? 's' : 'span', sentence(act.summary)),
      facts(act.curator, moment(act.at), totalCount > 1 && count(totalCount, 'decision'), act.undone && 'undone',
        concepts.length > 0 && joined(concepts.slice(0, linksShown).map(conceptLink), ', '),
        candidates.length === 1 && h('a', { href: href('review', { at: candidates[0].id }) }, 'the candidate'))),
    mayEdit() && !act.undone && !act.isUndo && button(verb, takeBack, '.quiet', { 'aria-label': `${verb}: ${act.summary}` }));
}

export const actList = (acts) => h('ul.lines', { 'aria-label': 'Log' }, acts.map(actLine));
