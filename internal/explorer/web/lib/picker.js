// A type-ahead box, after the ARIA combobox pattern.

import { fill, h } from './dom.js';
import { sameText } from './format.js';
import { bothNames, sentence } from './parts.js';
import { query } from './session.js';

let pickers = 0;

/**
 * search(text, ask) resolves to items, option(item) shows one, and pick(item) takes the
 * chosen one. none(text) says what to do if there are none. An item may also be
 * { offer, take }: the words for something else to do with the text, and what does it.
 */
export function picker({ label, search, option, pick, none, maxlength = 500 }) {
  const id = `picker-${++pickers}`;
  const list = h('ul', { id, role: 'listbox', 'aria-label': 'Matches' });
  const note = h('p.hint', { role: 'status' });
  const popup = h('div.options', { hidden: true, onmousedown: (event) => event.preventDefault() }, list, note);
  const input = h('input', {
    type: 'search', role: 'combobox', placeholder: label, maxlength, autocomplete: 'off', spellcheck: 'false', 'data-focus': label,
    'aria-label': label, 'aria-controls': id, 'aria-expanded': 'false', 'aria-autocomplete': 'list',
    oninput: look, onfocus: look, onkeydown: press, onblur: close,
  });
  let items = [];
  let active = 0;
  let running;
  let looking;

  function show(found, message) {
    items = found;
    // Pressing chooses, since newer matches may replace the row before the button is let go. Screen readers only click.
    fill(list, items.map((item, i) => h('li', {
      id: `${id}-${i}`, role: 'option', onmousedown: (event) => event.button || choose(item), onclick: () => choose(item),
    }, item.offer ? h('span.offer', item.offer) : option(item))));
    list.ariaBusy = null;
    fill(note, message);
    popup.hidden = !items.length && !message;
    input.ariaExpanded = String(items.length > 0);
    activate(0);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((row, i) => { row.ariaSelected = String(i === active); });
    input.setAttribute('aria-activedescendant', list.children[active]?.id ?? '');
  }

  function close() {
    running?.abort();
    show([]);
  }

  function look() {
    const text = input.value.trim();
    if (!text) return close();
    running?.abort();
    running = new AbortController();
    list.ariaBusy = 'true';
    const { signal } = running;
    looking = Promise.resolve(search(text, (source, variables) => query(source, variables, signal))).then(
      (found) => signal.aborted || show(found, !found.length && none(text)),
      (error) => signal.aborted || show([], sentence(error.message)));
  }

  function choose(item) {
    input.value = '';
    close();
    if (item.offer) item.take();
    else pick(item);
  }

  async function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && items.length) {
      event.preventDefault();
      activate((active + step + items.length) % items.length);
      list.children[active].scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Enter') {
      event.preventDefault();
      await looking; // a quick typist means the matches of the whole text
      if (items.length) choose(items[active]);
    } else if (event.key === 'Escape') {
      close();
    }
  }

  return h('div.picker', input, popup);
}

const searchQuery = 'query($text: String!) { search(text: $text) { term concept { id name layName } } }';

export const findConcepts = async (text, ask) => (await ask(searchQuery, { text })).search;

function matchOption({ term, concept }) {
  const named = sameText(term, concept.name) || sameText(term, concept.layName);
  return [h('span', bothNames(concept), !named && h('small', `matches “${term}”`)), h('span.code', concept.id)];
}

/** Finds a concept by a term, a code or a phrase. */
export function conceptPicker(label, pick, overrides) {
  return picker({
    label, search: findConcepts, option: matchOption, pick: (match) => pick(match.concept),
    none: () => 'No concept matches. Try fewer letters, or other words.',
    ...overrides,
  });
}
