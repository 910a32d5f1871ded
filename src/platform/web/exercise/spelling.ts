// Finding the name that a misspelt one was meant to be.

/** Names shorter than this are not matched by `areOneEditApart`, because they would match too many others. */
const MIN_LENGTH_FOR_EDITS = 3;

export function plainSpelling(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

/** Whether one letter added, dropped or changed, or two neighbours swapped, makes the two names the same. */
function areOneEditApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) {
    same++;
  }
  const restOfA = a.slice(same + 1);
  const restOfB = b.slice(same + 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same] && a.slice(same + 2) === b.slice(same + 2);
  const isChanged = restOfA === restOfB;
  const isAddedOrDropped = restOfA === b.slice(same) || restOfB === a.slice(same);
  return isChanged || isAddedOrDropped || isSwap;
}

function sortedLetters(name: string): string {
  return plainSpelling(name).split('').sort().join('');
}

export function nearestName(wrong: string, names: string[]): string | undefined {
  const others = names.filter(name => name !== wrong);
  const sameLetters = others.find(name => sortedLetters(name) === sortedLetters(wrong));
  if (sameLetters !== undefined || wrong.length < MIN_LENGTH_FOR_EDITS) {
    return sameLetters;
  }
  return others.find(name => areOneEditApart(plainSpelling(name), plainSpelling(wrong)));
}

/** Returns words to append to a message, such as "; you may mean maxX", or '' if no name is near. */
export function suggestion(wrong: string, names: string[]): string {
  const nearest = nearestName(wrong, names);
  return nearest === undefined ? '' : `; you may mean ${nearest}`;
}
