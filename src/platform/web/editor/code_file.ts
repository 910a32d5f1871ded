// Reading a file of code that the user has chosen or dropped.

const MAX_KILOBYTES = 200;

/** Throws an error whose message is for the user. */
export async function readCodeFile(file: File): Promise<string> {
  if (!file.name.toLowerCase().endsWith('.js')) {
    throw new Error('its name does not end in .js');
  }
  if (file.size > 1000 * MAX_KILOBYTES) {
    throw new Error(`it is larger than ${String(MAX_KILOBYTES)} KB`);
  }
  const text = await file.text();
  if (text.includes('\0') || text.includes('\uFFFD')) {
    throw new Error('it is not text in UTF-8');
  }
  if (text.trim() === '') {
    throw new Error('it is empty');
  }
  return text;
}

/** The name after "Task: " in the source, as the grader reads it, or '' if there is none. */
export function taskNamedIn(source: string): string {
  return /Task: \s*([a-z-]*)/.exec(source)?.[1] ?? '';
}
