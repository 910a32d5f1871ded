// The invisible HTML element that stands for one panel, control or piece of text on the canvas.
// Nothing is written unless it has changed, because a screen reader may repeat whatever is written.
import type {Control, Item, Role} from './reading';

export const SLIDER_MAX = 1000;

const TAGS: Record<Role, string> = {
  'heading': 'h2',
  'paragraph': 'p',
  'button': 'button',
  'menu item': 'button',
  'list item': 'button',
  'slider': 'input',
  'picture': 'div',
  'editor': 'div',
  'panel': 'div',
  'menu': 'div',
  'dialog': 'div',
};

/** An empty value removes the attribute. */
type Attributes = Record<string, string>;

function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === '') {
      element.removeAttribute(name);
    } else if (element.getAttribute(name) !== value) {
      element.setAttribute(name, value);
    }
  }
}

function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * An item that is scrolled out of its panel has an empty area. Its element is still made one pixel in size, because some
 * screen readers skip an empty element.
 */
function place(element: HTMLElement, item: Item): void {
  const [left, top, width, height] = item.area;
  const sides = {left, top, width: Math.max(width, 1), height: Math.max(height, 1)};
  for (const [side, length] of Object.entries(sides)) {
    const value = `${String(length)}px`;
    if (element.style.getPropertyValue(side) !== value) {
      element.style.setProperty(side, value);
    }
  }
}

function updateButton(button: HTMLButtonElement, role: Role, control: Control): void {
  setText(button, control.value === '' ? control.label : `${control.label}: ${control.value}`);
  const state = control.isCheckable ? String(control.isOn) : '';
  setAttributes(button, {
    'aria-haspopup': control.hasMenu ? 'menu' : '',
    'aria-expanded': control.hasMenu ? String(control.isExpanded) : '',
  });
  if (role === 'menu item') {
    setAttributes(button, {'role': control.isCheckable ? 'menuitemcheckbox' : 'menuitem', 'aria-checked': state});
  } else if (role === 'list item') {
    setAttributes(button, {'aria-current': control.isOn ? 'true' : ''});
  } else {
    setAttributes(button, {'aria-pressed': state});
  }
}

function updateSlider(slider: HTMLInputElement, control: Control): void {
  const value = String(Math.round(control.fraction * SLIDER_MAX));
  setAttributes(slider, {'type': 'range', 'max': String(SLIDER_MAX), 'aria-label': control.label,
                         'aria-valuetext': control.value, value});
  if (slider.value !== value) {
    slider.value = value;
  }
}

/** The role "application" makes a screen reader pass the arrow keys to the demo, and not use them to read the page. */
function updatePicture(picture: HTMLElement, control: Control): void {
  setAttributes(picture, {'role': 'application', 'aria-roledescription': 'picture', 'aria-label': control.label});
  setText(picture, control.value);
}

function describe({text}: Item, {label, tooltip}: Control): string {
  const parts = [text, tooltip].filter(part => part !== '' && part !== label);
  return parts.join('. ');
}

/** The Tab key stops at an input or a button unless its tabindex is -1, and skips other elements that have none. */
function tabIndexOf(element: HTMLElement, control: Control): string {
  if (control.isFocusable) {
    return '0';
  }
  const isFormControl = element instanceof HTMLInputElement || element instanceof HTMLButtonElement;
  return isFormControl ? '-1' : '';
}

function updateControl(element: HTMLElement, item: Item, control: Control): void {
  setAttributes(element, {'data-name': control.name, 'aria-description': describe(item, control),
                          'tabindex': tabIndexOf(element, control)});
  if (element instanceof HTMLInputElement) {
    updateSlider(element, control);
  } else if (element instanceof HTMLButtonElement) {
    updateButton(element, item.role, control);
  } else if (item.role === 'picture') {
    updatePicture(element, control);
  } else {
    setAttributes(element, {'role': item.role === 'panel' ? 'group' : item.role, 'aria-label': control.label});
  }
}

export function createElement(role: Role): HTMLElement {
  return document.createElement(TAGS[role]);
}

export function updateElement(element: HTMLElement, item: Item): void {
  place(element, item);
  if (item.control === undefined) {
    setText(element, item.text);
  } else if (item.role === 'paragraph') {
    setText(element, `${item.text}. ${item.control.tooltip}`); // a statistic, and what it means
  } else {
    updateControl(element, item, item.control);
  }
}

/** The list that follows a picture, with a sentence for each box. */
export function updateBoxList(list: HTMLElement, picture: Item, sentences: string[]): void {
  place(list, picture);
  setAttributes(list, {'aria-label': 'Each box'});
  while (list.children.length > sentences.length) {
    list.lastElementChild?.remove();
  }
  sentences.forEach((sentence, index) => {
    let entry = list.children[index];
    if (entry === undefined) {
      entry = document.createElement('li');
      list.append(entry);
    }
    setText(entry, sentence);
  });
}
