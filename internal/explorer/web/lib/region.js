// A part of the page whose content comes from the server.

import { fill, h } from './dom.js';
import { failure } from './parts.js';
import { query } from './session.js';

/**
 * Returns { element, show, reload }. show(key, render) fills the element with what
 * render(ask) resolves to, where ask sends a query. It does nothing if the key is
 * that of the last call. A later call, or leaving the view, cancels an earlier one.
 */
export function region(leaving, selector = 'div') {
  const element = h(`${selector}.region`, { tabindex: -1 });
  let last = {};
  let running;
  leaving.addEventListener('abort', () => running?.abort());

  async function load(render) {
    running?.abort();
    if (leaving.aborted) return;
    running = new AbortController();
    const { signal } = running;
    element.ariaBusy = 'true';
    if (!element.hasChildNodes()) element.append(h('p.loading', 'Loading…'));
    let content;
    try {
      content = await render((text, variables) => query(text, variables, signal));
    } catch (error) {
      if (!signal.aborted && !error.code) reportError(error); // a fault of the page, and not a refusal
      content = failure(error, reload);
    }
    if (signal.aborted) return;
    element.ariaBusy = null;
    fill(element, content);
  }

  function reload() {
    last.loaded = last.render && load(last.render);
    return last.loaded;
  }

  function show(key, render) {
    if (JSON.stringify(key) === last.key) return last.loaded;
    last = { key: JSON.stringify(key), render };
    return reload();
  }

  return { element, show, reload };
}
