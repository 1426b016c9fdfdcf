// A question that was typed or pasted. It may be about a patient, so the tab keeps it, and the address has only its key.

import { amended } from './address.js';
import { h } from './dom.js';
import { hint } from './parts.js';
import { newKey, thisTab } from './storage.js';

const slot = (key) => `healthlex.asked.${key}`;

/** The values of an address that stand for a text. */
export function asking(text) {
  const asked = newKey();
  thisTab[slot(asked)] = text;
  return { asked, text: null };
}

/** The text that an address stands for, or null. */
export const askedText = (params) => params.get('text') ?? thisTab[slot(params.get('asked'))] ?? null;

export const linkToAsked = (text) => h('a.more', { href: amended({ asked: null, text }) }, 'Link to this question');

/** Explains an address that was copied from another tab. */
export const lostQuestion = (params) => params.has('asked') && !askedText(params)
  && hint('This address came without its question, which stays in the tab where it was typed. Ask it again above.');
