// The notice, above every view, of the verdicts that wait for the server and those that it refused.

import { href } from './address.js';
import { fill, h } from './dom.js';
import { count } from './format.js';
import { dismiss, isStalled, outbox, refused, waiting } from './outbox.js';
import { button, sentence } from './parts.js';

function refusal(entry) {
  return h('li',
    h('p', h('a', { href: href('review', { at: entry.candidate.id }) }, `“${entry.candidate.term}”`), ' was not saved. ', sentence(entry.refusal)),
    button('×', () => dismiss(entry), '.icon', { 'aria-label': `Dismiss the refusal of ${entry.candidate.term}` }));
}

export function showUnsaved(element) {
  let drawn;
  outbox.addEventListener('change', () => {
    const [held, refusals] = [isStalled() ? waiting().length : 0, refused()];
    const state = String([held, refusals.map(({ key }) => key)]);
    if (state === drawn) return; // a screen reader would say it again at each retry
    drawn = state;
    fill(element,
      held > 0 && h('p.waiting', h('strong', `${count(held, 'verdict')} not saved yet.`), ' The server is away. This browser keeps them, and sends them when it is back.'),
      refusals.length > 0 && h('ul.refusals', refusals.map(refusal)));
  });
}
