/** The form in which keys are compared: case, `-`, `_`, spaces and an editor's curly quotes don't count. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s“”‘’]/g, '');
}

/** The known word that `typed` is a slip for. Short words allow one edit, so `index` is no slip for `noindex`. */
export function nearestWord(typed: string, known: readonly string[]): string | undefined {
  const plain = plainKey(typed);
  for (const edits of [0, 1, 2]) {
    const found = known.find(
      (word) => (edits < 2 || word.length > 8) && isWithin(plain, plainKey(word), edits),
    );
    if (found) return found;
  }
  return undefined;
}

/** Whether so many insertions, deletions, changes or swaps turn one word into the other. */
function isWithin(left: string, right: string, edits: number): boolean {
  if (left === right) return true;
  if (edits === 0 || Math.abs(left.length - right.length) > edits) return false;
  let same = 0;
  while (left[same] === right[same]) same++;
  const rest = (skipLeft: number, skipRight: number) =>
    isWithin(left.slice(same + skipLeft), right.slice(same + skipRight), edits - 1);
  const swapped = left[same] === right[same + 1] && left[same + 1] === right[same];
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (swapped && rest(2, 2));
}
