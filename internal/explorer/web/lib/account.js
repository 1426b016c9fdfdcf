// Signing in and out.

import { fill, h } from './dom.js';
import { button, card, command, field, form, problemLine, sentence } from './parts.js';
import { session, signIn, signOut } from './session.js';

function signInForm(...buttons) {
  const problem = problemLine();
  return form('.stack', ({ token }) => signIn(token.trim()).catch((error) => fill(problem, sentence(error.message))),
    h('p.muted', 'Paste a token. ', command('healthlex token add NAME --curator'), ' prints one that may edit.'),
    field('Token', h('input', { name: 'token', type: 'password', required: true, autocomplete: 'off' })),
    problem,
    h('div.row', h('button.primary', 'Sign in'), buttons));
}

/** Stands for every view on a server that answers nothing without a token. */
export const signInPage = () => h('div.gate', card('This server needs a token', signInForm()));

function askForToken() {
  const dialog = h('dialog', { 'aria-label': 'Sign in', onclose: () => dialog.remove() },
    h('h2', 'Sign in'), signInForm(button('Cancel', () => dialog.close())));
  document.querySelector('#account').append(dialog);
  dialog.showModal();
}

export function accountControl() {
  const { viewer, locked } = session;
  if (!viewer) return !locked && button('Sign in', askForToken);
  return [h('span.muted', `${viewer.name} · ${viewer.curator ? 'curator' : 'read only'}`), button('Sign out', signOut, '.quiet')];
}

/** Stands where a curator would find the means to do something. */
export const curatorsOnly = (action) => h('p.hint', button('Sign in', askForToken, '.link'), ` with a curator’s token to ${action}.`);
