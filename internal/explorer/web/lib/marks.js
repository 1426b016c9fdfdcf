// Highlights within a text.

import { h } from './dom.js';

/**
 * Returns a text, or its part from one offset to another, with mark(words, span) in place
 * of each span. Spans have startUtf16 and endUtf16, and come in order of their start.
 * Of two that overlap, the second gets what the first leaves.
 */
export function marked(text, spans, mark, from = 0, to = text.length) {
  const pieces = [];
  let at = from;
  for (const span of spans) {
    const [start, end] = [Math.max(span.startUtf16, at), Math.min(span.endUtf16, to)];
    if (start >= end) continue;
    pieces.push(text.slice(at, start), mark(text.slice(start, end), span));
    at = end;
  }
  return [pieces, text.slice(at, to)];
}

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

// A term of an alphabet must not match within a word; Chinese has no such bounds.
const letter = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}]';

/** Highlights some terms, in any letter case, wherever a text has them. */
export function withTerms(text, terms) {
  const choices = terms.filter(Boolean).sort((a, b) => b.length - a.length).map(escaped).join('|');
  const spans = [...text.matchAll(new RegExp(`(?<!${letter})(?:${choices})(?!${letter})`, 'giu'))]
    .map((match) => ({ startUtf16: match.index, endUtf16: match.index + match[0].length }));
  return marked(text, spans, (words) => h('mark.strong', words));
}
