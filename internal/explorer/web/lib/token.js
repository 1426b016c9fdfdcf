// Where the token is kept. A browser that refuses storage keeps it until the page is left.

const key = 'healthlex.token';

function openStorage() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

const storage = openStorage();

export const storedToken = () => storage[key];

export function storeToken(token) {
  if (token) storage[key] = token;
  else delete storage[key];
}

/** Calls back when another tab signs in or out. */
export function onTokenChange(changed) {
  addEventListener('storage', (event) => event.key === key && changed());
}
