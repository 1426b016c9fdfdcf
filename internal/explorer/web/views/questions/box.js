// The one box that takes a concept or a whole question.

import { shortened } from '../../lib/format.js';
import { conceptPicker } from '../../lib/picker.js';

const searchQuery = `query($text: String!, $ids: [ID!], $narrower: Boolean) {
  search(text: $text, within: $ids, narrower: $narrower, first: 8) { term concept { id name layName } }
}`;

const longestName = 80; // characters
const longestPost = 20_000;

/** Enter takes a concept only if the text is one of its terms, or the start of one. selection() gives { ids, narrower }. */
export function questionBox(selection, pickConcept, pickText) {
  return conceptPicker('Ask a question, or find a concept', pickConcept, {
    maxlength: longestPost,
    async search(text, ask) {
      const whole = { offer: `Search for “${shortened(text, longestName)}”`, take: () => pickText(text) };
      if (text.length > longestName || /[?？]/.test(text)) return [whole];
      const { ids, narrower } = selection();
      const { search: matches } = await ask(searchQuery, { text, ids, narrower });
      return matches[0]?.term.toLowerCase().startsWith(text.toLowerCase()) ? [...matches, whole] : [whole, ...matches];
    },
  });
}
