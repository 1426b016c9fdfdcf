// Where the token is kept.

import { lasting } from './storage.js';

const key = 'healthlex.token';

export const storedToken = () => lasting[key];

export function storeToken(token) {
  if (token) lasting[key] = token;
  else delete lasting[key];
}

/** Calls back when another tab signs in or out. */
export function onTokenChange(changed) {
  addEventListener('storage', (event) => event.key === key && changed());
}
