// What `console.log` prints. It is kept, up to a cap, until the page takes it.
import {Box} from './boxes';

const MAX_CHARACTERS = 8000;
const MAX_ITEMS = 20;
const MAX_NESTING = 3;

let printed = '';
let isHidden = true;

export function hideOutput(hides: boolean): void {
  isHidden = hides;
}

function formatList<Item>(items: Iterable<Item>, formatItem: (item: Item) => string): string {
  const shown = [];
  for (const item of items) {
    if (shown.length === MAX_ITEMS) {
      shown.push('...');
      break;
    }
    shown.push(formatItem(item));
  }
  return shown.join(', ');
}

function formatValue(value: unknown, nesting: number): string {
  if (typeof value === 'string') {
    const text = value.slice(0, MAX_CHARACTERS + 1);
    return nesting === 0 ? text : JSON.stringify(text);
  }
  if (typeof value === 'function') {
    return `function ${value.name}`;
  }
  if (typeof value !== 'object' || value === null || value instanceof Error) {
    return String(value);
  }
  const inner = (item: unknown): string => formatValue(item, nesting + 1);
  const isTooDeep = nesting >= MAX_NESTING && !(value instanceof Box);
  if (Array.isArray(value) || value instanceof Set || value instanceof Map || (ArrayBuffer.isView(value) && 'length' in value)) {
    return `[${isTooDeep ? '...' : formatList(value as Iterable<unknown>, inner)}]`;
  }
  // A getter is not called, or a run that is shown would differ from one that is not.
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value));
  return `{${isTooDeep ? '...' : formatList(fields, ([name, field]) => `${name}: ${field.get ? '...' : inner(field.value)}`)}}`;
}

export function print(...values: unknown[]): void {
  if (!isHidden && printed.length <= MAX_CHARACTERS) {
    printed += `${values.map(value => formatValue(value, 0)).join(' ')}\n`;
  }
}

/** What has been printed since the last call. */
export function takePrinted(): string {
  const text = printed;
  printed = '';
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS).trimEnd()}\n(the rest is left out)\n` : text;
}
