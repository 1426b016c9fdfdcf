// Who is signed in, and requests in their name.

import { ApiError, request } from './request.js';
import { toastError } from './toast.js';
import { onTokenChange, storedToken, storeToken } from './token.js';

/** viewer is the token's holder, or null. locked means that the server answers nothing without a token. */
export const session = { viewer: null, locked: false };

export const mayEdit = () => Boolean(session.viewer?.curator);

export const isMe = (curator) => curator === session.viewer?.name;

let changed = () => {};

export function onSessionChange(listener) {
  changed = listener;
  onTokenChange(() => resume().catch(toastError));
}

const isRefusal = (error) => error.code === 'UNAUTHENTICATED';

async function identify(token) {
  const { viewer } = await request(token, '{ viewer { name curator } }');
  storeToken(token);
  Object.assign(session, { viewer, locked: false });
  changed();
}

/** Keeps a token only if the server knows it. */
export async function signIn(token) {
  const unknown = new ApiError('UNAUTHENTICATED', 'This server does not know that token. Make one with `healthlex token add NAME --curator`.');
  if (!/^[!-~]+$/.test(token)) throw unknown; // no header could carry it
  await identify(token).catch((error) => {
    throw isRefusal(error) ? unknown : error;
  });
}

export async function signOut() {
  storeToken(null);
  await identify(null).catch((error) => {
    Object.assign(session, { viewer: null, locked: isRefusal(error) });
    changed();
  });
}

async function dropToken() {
  if (storedToken()) toastError(new Error('Your token is no longer valid, so you are signed out. Sign in with a new one.'));
  await signOut();
}

/** Takes up the stored token, if there is one. */
export async function resume() {
  await identify(storedToken()).catch((error) => {
    if (!isRefusal(error)) throw error;
    return dropToken();
  });
}

/** Sends a query or a mutation. */
export async function query(text, variables, signal) {
  const token = storedToken();
  try {
    return await request(token, text, variables, signal);
  } catch (error) {
    if (isRefusal(error) && token === storedToken()) await dropToken();
    throw error;
  }
}
