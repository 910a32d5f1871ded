// Finding the name that a misspelt one was meant to be.

export function plainSpelling(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

/** Whether one letter added, dropped or changed, or two neighbours swapped, makes them the same. */
function areOneEditApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) {
    same++;
  }
  const restOfA = a.slice(same + 1);
  const restOfB = b.slice(same + 1);
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same] && a.slice(same + 2) === b.slice(same + 2);
  return restOfA === restOfB || restOfA === b.slice(same) || restOfB === a.slice(same) || isSwap;
}

function sortedLetters(name: string): string {
  return plainSpelling(name).split('').sort().join('');
}

export function nearestName(wrong: string, names: string[]): string | undefined {
  const others = names.filter(name => name !== wrong);
  const sameLetters = others.find(name => sortedLetters(name) === sortedLetters(wrong));
  if (sameLetters !== undefined || wrong.length < 3) {
    return sameLetters;
  }
  return others.find(name => areOneEditApart(plainSpelling(name), plainSpelling(wrong)));
}

/** "; you may mean maxX", or nothing. */
export function suggestion(wrong: string, names: string[]): string {
  const nearest = nearestName(wrong, names);
  return nearest === undefined ? '' : `; you may mean ${nearest}`;
}
