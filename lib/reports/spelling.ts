import { distance } from "fastest-levenshtein";
import { lexiconOf, type Lexicon } from "./labeller/lexicon";
import { splitWords } from "./labeller/words";
import type { Vocabulary } from "./types";

/** A shorter word is too often one letter from another. */
const LONG_WORD = /\p{L}{7,}/gu;

interface Forms {
  known: Set<string>;
  /** Those that end the name of a concept or of a part of the body. */
  medical: Set<string>;
}

const formsByVocabulary = new WeakMap<Vocabulary, Forms>();

function collect(lexicon: Lexicon, forms: Forms = { known: new Set(), medical: new Set() }): Forms {
  for (const [form, next] of lexicon.next) {
    forms.known.add(form);
    if (next.means?.concepts?.length || next.means?.part || next.means?.quality) forms.medical.add(form);
    collect(next, forms);
  }
  return forms;
}

const letters = (word: string): string => [...word].sort().join("");

/** A letter added or dropped inside the word, or two swapped. A changed one could turn "hemithorax" into "hemothorax". */
function isSlip(typed: string, meant: string): boolean {
  if (typed[0] !== meant[0] || typed.startsWith(meant) || meant.startsWith(typed)) return false;
  if (typed.length === meant.length) return distance(typed, meant) === 2 && letters(typed) === letters(meant);
  return distance(typed, meant) === 1;
}

/** For a typed question, where the reader can be told what was changed. Reports are never corrected. */
export function correctSpelling(
  typed: string,
  vocabulary: Vocabulary,
): { text: string; corrections: [typed: string, meant: string][] } {
  if (!formsByVocabulary.has(vocabulary)) formsByVocabulary.set(vocabulary, collect(lexiconOf(vocabulary)));
  const { known, medical } = formsByVocabulary.get(vocabulary)!;
  const corrections: [string, string][] = [];
  const text = typed.replace(LONG_WORD, (word) => {
    const { form } = splitWords(word)[0]!;
    const meant = known.has(form) ? [] : [...medical].filter((term) => isSlip(form, term));
    if (meant.length !== 1) return word;
    corrections.push([word, meant[0]!]);
    return meant[0]!;
  });
  return { text, corrections };
}
