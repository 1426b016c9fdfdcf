// Translate: a note or a post, with its concepts, negation and lay names in place.
// The text may be about a patient, so it enters the address only when its link is followed.

import { href, remember } from '../lib/address.js';
import { h } from '../lib/dom.js';
import { decimal, words } from '../lib/format.js';
import { marked } from '../lib/marks.js';
import { badge, bars, bothNames, button, card, conceptHref, conceptLink, disclosure, empty, heading, hint, layName, table } from '../lib/parts.js';
import { region } from '../lib/region.js';

const textQuery = `query($text: String!, $short: Boolean!) {
  annotate(text: $text) { text startUtf16 endUtf16 negated hypothetical otherPerson approximate scope confidence concept { id name layName } }
  simplify(text: $text) { text segments { startUtf16 endUtf16 layName } }
  translate(text: $text) @include(if: $short) { score concept { id name layName } }
}`;

const examples = {
  'A clinical note': 'Presents with xerostomia, pruritus and intermittent epistaxis. Denies dyspnea or syncope. '
    + 'Mother had a myocardial infarction at 60. Return if hematuria develops.',
  'A patient’s post': 'I’ve had a runny nose and diareah since Monday, and now there is a pain in my chest. No fever so far. My son has asthma.',
  'A phrase': 'couldn’t sleep at all',
};

const longestPhrase = 80; // characters
const leastScore = 0.01;
const nearlyCertain = 0.9;
const typingPause = 150; // milliseconds

function qualifiers(mention) {
  return [
    mention.negated && 'negated', mention.hypothetical && 'hypothetical', mention.otherPerson && 'someone else',
    mention.approximate && 'approximate', mention.scope !== 'EXACT' && `${words(mention.scope)} term`,
  ].filter(Boolean);
}

/** The concept's own name, where it is nearly certain and the words do not give it away. */
function professionalName(mention) {
  const { name } = mention.concept;
  return mention.scope === 'EXACT' && mention.confidence >= nearlyCertain && !mention.text.toLowerCase().includes(name.toLowerCase()) && [' ', h('span.gloss.professional', name)];
}

/** Each segment with its mentions marked, and then its plain words, which need be no concept's. */
function reading(text, mentions, segments) {
  return h('p.text.reading', segments.map(({ startUtf16: from, endUtf16: to, layName: lay }) => [
    marked(text, mentions, (found, mention) => [
      h('a', { href: conceptHref(mention.concept), title: [mention.concept.name, ...qualifiers(mention)].join(' · ') },
        h('mark', { class: mention.negated ? 'negated' : 'strong' }, found)),
      !lay && found === mention.text && professionalName(mention),
    ], from, to),
    lay && [' ', h('span.gloss', lay)],
  ]));
}

function mentionTable(mentions) {
  const distinct = new Map(mentions.map((mention) => [[mention.text.toLowerCase(), mention.concept.id, qualifiers(mention)].join(), mention]));
  return card('Concepts', table([
    ['In the text', (mention) => mention.text],
    ['Concept', (mention) => conceptLink(mention.concept)],
    ['Lay name', (mention) => layName(mention.concept)],
    ['Read as', (mention) => h('div.row', qualifiers(mention).map((word) => badge(word, word === 'negated' ? '.bad' : '')))],
  ], [...distinct.values()]));
}

const translation = (text) => async (ask) => {
  if (!text.trim()) return empty('Nothing to read yet', 'Paste a note or a post, or try an example.');
  const { annotate, simplify, translate: matches = [] } = await ask(textQuery, { text, short: text.length <= longestPhrase });
  const meanings = matches.filter(({ score }) => score >= leastScore);
  const explained = annotate.length > 0 || simplify.text !== text;
  if (!explained && !meanings.length) return empty('No concept was found', 'Only the loaded vocabularies are known. Try other words, or load another vocabulary.');
  return [
    explained && [
      card('The text, explained', reading(text, annotate, simplify.segments),
        h('p.facts.row', h('mark.strong', 'concept'), h('mark.negated', 'negated'), h('span.gloss', 'lay name'), h('span.gloss.professional', 'professional name')),
        disclosure('As plain text, with lay names', h('p.text', simplify.text))),
      annotate.length > 0 && mentionTable(annotate),
    ],
    meanings.length > 0 && card('The whole phrase may mean',
      bars(meanings.map(({ concept, score }) => ({ label: bothNames(concept), href: conceptHref(concept), value: score })), decimal)),
  ];
};

export function translate(leaving) {
  const result = region(leaving, 'div.stack');
  const link = h('a', 'Link to this text');
  let typing;
  const box = h('textarea', {
    rows: 9, 'aria-label': 'Text to translate', placeholder: 'Paste a clinical note or a patient’s post', spellcheck: 'false',
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => leaving.aborted || take(box.value), typingPause);
    },
  });

  function show(text) {
    if (box.value !== text) box.value = text;
    link.href = href('translate', { text });
    link.hidden = !text;
    return result.show(text, translation(text));
  }

  function take(text) {
    remember({ text }, href('translate'));
    show(text);
  }

  return {
    element: h('div', heading('Translate', 'See the concepts in a text, what it denies, and the lay name beside each piece of jargon.'),
      h('div.aside-left',
        h('div.stack', box,
          h('div.row', h('span.hint', 'Try'), Object.entries(examples).map(([label, text]) => button(label, () => take(text), '.chip'))),
          hint('The server keeps no copy of the text. ', link)),
        result.element)),
    update: (params) => show(params.get('text') ?? history.state?.text ?? ''),
  };
}
