// Paging by cursors. They only lead forwards, so the address keeps one `after` for each page that was passed.

import { amended, current } from './address.js';
import { h } from './dom.js';
import { number } from './format.js';

export const pageFields = 'totalCount pageInfo { hasNextPage endCursor }';

/** The cursor of the page that an address shows. */
export const cursorOf = (params) => params.getAll('after').at(-1);

/** Says where the present page stands in a list with pages of a size, and leads to its neighbours. */
export function pager({ totalCount, pageInfo, nodes }, size) {
  const passed = current().params.getAll('after');
  if (!passed.length && !pageInfo.hasNextPage) return null;
  const before = passed.length * size;
  const link = (label, after) => h('a.more', { href: amended({ after }), 'data-focus': label }, label);
  return h('nav.row.pager', { 'aria-label': 'Pages' },
    h('span.hint', nodes.length ? `${number(before + 1)}–${number(before + nodes.length)} of ${number(totalCount)}` : 'Past the end'),
    passed.length > 1 && link('First page', null),
    passed.length > 0 && link('Previous page', passed.slice(0, -1)),
    pageInfo.hasNextPage && link('Next page', [...passed, pageInfo.endCursor]));
}
