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

function isList(value: object): boolean {
  const isTypedArray = ArrayBuffer.isView(value) && 'length' in value;
  return Array.isArray(value) || isTypedArray || value instanceof Set || value instanceof Map;
}

function formatValue(value: unknown, nesting: number): string {
  if (typeof value === 'string') {
    // One character past the limit is kept, so that takePrinted can tell that the text was cut.
    const text = value.slice(0, MAX_CHARACTERS + 1);
    return nesting === 0 ? text : JSON.stringify(text);
  }
  if (typeof value === 'function') {
    return `function ${value.name}`;
  }
  if (typeof value !== 'object' || value === null || value instanceof Error) {
    return String(value);
  }
  const formatItem = (item: unknown): string => formatValue(item, nesting + 1);
  const isTooDeep = nesting >= MAX_NESTING && !(value instanceof Box);
  if (isList(value)) {
    return isTooDeep ? '[...]' : `[${formatList(value as Iterable<unknown>, formatItem)}]`;
  }
  if (isTooDeep) {
    return '{...}';
  }
  // A getter is not called: it could have side effects, and then printing would change the run.
  const formatField = ([name, field]: [string, PropertyDescriptor]): string => {
    return field.get ? `${name}: ...` : `${name}: ${formatItem(field.value)}`;
  };
  return `{${formatList(Object.entries(Object.getOwnPropertyDescriptors(value)), formatField)}}`;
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
