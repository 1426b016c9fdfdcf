// The address, as #/view?name=value. It is all in the fragment, which no server or proxy is sent.

export function current() {
  const [, view, search] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { view: view || 'overview', params: new URLSearchParams(search) };
}

/** A list repeats its name, and an empty value is left out. */
export function queryString(values) {
  return String(new URLSearchParams(Object.entries(values).flatMap(([name, value]) => [value].flat().filter(Boolean).map((item) => [name, item]))));
}

/** The address of a view. */
export const href = (view, values = {}) => [`#/${view}`, queryString(values)].filter(Boolean).join('?');

/** The present address, with some values changed. */
export function amended(changes) {
  const { view, params } = current();
  return href(view, { ...Object.fromEntries([...params.keys()].map((name) => [name, params.getAll(name)])), ...changes });
}

/** Keeps values with this entry of the history, for Back and reloading, but out of the address. */
export function remember(values, address = location.href) {
  history.replaceState({ ...history.state, ...values }, '', address);
}

/** Returns the token of a #token= link, having taken it out of the address and of Back's reach. */
export function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token !== null) history.replaceState(null, '', href('overview'));
  return token;
}

export function setTitle(subject) {
  document.title = [subject, document.querySelector('nav [aria-current]')?.textContent, 'healthlex'].filter(Boolean).join(' · ');
}

let route;
let keepScroll = false;

// Content arrives after the address changes, too late for the browser to put the scroll back.
async function arrive() {
  const address = location.href;
  const top = history.state?.scroll ?? (keepScroll ? null : 0);
  keepScroll = false;
  await route();
  if (top !== null && location.href === address) scrollTo({ top });
}

function leave(stay) {
  remember({ scroll: scrollY });
  keepScroll = stay;
}

/** Goes to an address, and leaves the page scrolled as it is. */
export function go(address) {
  if (address === location.hash) return route();
  leave(true);
  history.pushState(null, '', address);
  return arrive();
}

/** Calls show after each change of address. A link leads to the top of the page, unless it is within [data-stay]. */
export function onNavigate(show) {
  route = show;
  history.scrollRestoration = 'manual';
  addEventListener('popstate', arrive);
  addEventListener('click', ({ target }) => {
    if (target.closest('a[href]')) leave(Boolean(target.closest('[data-stay]')));
  });
}
