// Forum members, as several views show them.

import { h, svg } from './dom.js';
import { count, words } from './format.js';
import { badge } from './parts.js';

export const notAClinician = () => h('p.notice',
  h('strong', 'A peer expert is not a clinician.'),
  ' Rankings rest on forum posts alone and say nothing of medical training. Nothing here is medical advice.');

export function roleBadge({ role }) {
  if (role === 'PHYSICIAN') return badge('physician, says the forum', '.professional');
  return role !== 'UNKNOWN' && badge(words(role), role === 'PEER_EXPERT' ? '.consumer' : '');
}

const monthNumber = ({ month }) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5));

/** Draws a member's posts by month, on a time axis that spans allMonths, so that several members' charts line up. */
export function timeline(months, allMonths = months) {
  if (!months.length) return h('p.hint', 'No dated posts.');
  const sorted = allMonths.toSorted((a, b) => monthNumber(a) - monthNumber(b));
  const [first, last] = [sorted[0], sorted.at(-1)];
  const most = Math.max(1, ...months.map((month) => month.answers + month.questions));
  const total = (kind) => months.reduce((sum, month) => sum + month[kind], 0);
  const posts = (answers, questions) => `${count(answers, 'answer')}, ${count(questions, 'question')}`;
  const column = (month) => {
    const place = { x: monthNumber(month) - monthNumber(first) + 0.1, width: 0.8 };
    return svg('g', svg('title', `${month.month}: ${posts(month.answers, month.questions)}`),
      svg('rect.answers', { ...place, y: most - month.answers, height: month.answers }),
      svg('rect.questions', { ...place, y: most - month.answers - month.questions, height: month.questions }));
  };
  return h('figure.timeline',
    svg('svg', {
      viewBox: `0 0 ${monthNumber(last) - monthNumber(first) + 1} ${most}`, preserveAspectRatio: 'none',
      role: 'img', 'aria-label': `Posts by month, at most ${most}`,
    }, months.filter((month) => month.answers + month.questions > 0).map(column)),
    h('figcaption', h('span', first.month),
      h('span', h('span.key.answers', count(total('answers'), 'answer')), h('span.key.questions', count(total('questions'), 'question'))),
      h('span', last.month)));
}
