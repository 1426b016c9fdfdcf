// One chosen concept, as a tag that can be removed, or the box to choose it with.

import { fill, h } from './dom.js';
import { removeButton } from './parts.js';
import { conceptPicker } from './picker.js';

/** Calls change with each new choice, which is a concept or null. */
export function conceptChoice(label, first, change) {
  const holder = h('div.choice', { tabindex: -1, 'data-focus': label });
  function draw(concept) {
    const choose = (next) => {
      draw(next);
      change(next);
    };
    const hadFocus = holder.contains(document.activeElement);
    fill(holder, concept ? h('span.tag', concept.name, removeButton(concept.name, () => choose(null))) : conceptPicker(label, choose));
    if (hadFocus) holder.querySelector('input')?.focus();
  }
  draw(first);
  return holder;
}
