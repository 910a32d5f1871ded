// The elements of page.html.

function find<Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] {
  const element = document.querySelector(tag);
  if (element === null) {
    throw new Error(`the page has no <${tag}>`);
  }
  return element;
}

export const canvas = find('canvas');
export const fileChooser = find('input');
export const failureText = find('p');
