// The mirror: invisible HTML elements over the canvas, one for each panel, control and piece of text, in reading order.
// A screen reader reads them and Tab moves through them. The pointer passes through them to the canvas.
import {announce} from './announcer';
import {mirror} from './elements';
import {createElement, updateBoxList, updateElement} from './item_element';
import {followProgramFocus, listenToMirror, whileIgnoringFocus} from './mirror_input';
import * as program from './program';
import type {Announcement, Item, Reading} from './reading';

/** While the demo runs and the user does nothing, the mirror is updated this often. */
const UPDATE_PERIOD_MS = 1000;

const PANEL_ROLES = ['panel', 'menu', 'dialog'];
const NO_PANEL = '';

/** The elements of the last update. Each is used again for the item with the same key. */
let elements = new Map<string, HTMLElement>();
let updatedAtMs = 0;

/** The code editor is real HTML. It stays in the mirror while it is hidden. */
function findEditor(): HTMLElement | null {
  return document.getElementById('editor');
}

/** Gives `parent` these children. A child that holds the focus is never moved, because moving it would drop the focus. */
function setChildren(parent: HTMLElement, wanted: HTMLElement[]): void {
  for (const child of [...parent.children]) {
    if (!wanted.some(each => each === child) && child !== findEditor()) {
      child.remove();
    }
  }
  let next = parent.firstElementChild;
  for (const child of wanted) {
    const holdsFocus = child.parentElement === parent && child.contains(document.activeElement);
    if (child === next || holdsFocus) {
      next = child.nextElementSibling;
    } else {
      parent.insertBefore(child, next);
    }
  }
}

/** Makes the elements of one update, and notes which parent each belongs in. */
class Update {
  readonly used = new Map<string, HTMLElement>();
  readonly children = new Map<HTMLElement, HTMLElement[]>([[mirror, []]]);
  private readonly panels = new Map<string, HTMLElement>();

  add(item: Item): void {
    if (item.role === 'editor') {
      this.addEditor();
      return;
    }
    const name = item.control?.name ?? '';
    const element = this.take(`${item.role} ${item.panel} ${name}`, () => createElement(item.role));
    updateElement(element, item);
    if (PANEL_ROLES.includes(item.role)) {
      this.append(element, NO_PANEL);
      this.panels.set(name, element);
      this.children.set(element, []);
      return;
    }
    this.append(element, item.panel);
    const boxes = item.control?.boxes ?? [];
    if (boxes.length > 0) {
      const list = this.take('boxes', () => document.createElement('ul'));
      updateBoxList(list, item, boxes);
      this.append(list, item.panel);
    }
  }

  private addEditor(): void {
    const editor = findEditor();
    if (editor !== null) {
      this.append(editor, NO_PANEL);
    }
  }

  /** Items of the same identity, such as the paragraphs of one panel, are told apart by their order. */
  private take(identity: string, create: () => HTMLElement): HTMLElement {
    let key = identity;
    while (this.used.has(key)) {
      key += '+';
    }
    const element = elements.get(key) ?? create();
    this.used.set(key, element);
    return element;
  }

  private append(element: HTMLElement, panel: string): void {
    const parent = this.panels.get(panel) ?? mirror;
    this.children.get(parent)?.push(element);
  }
}

function showItems(items: Item[]): void {
  const update = new Update();
  for (const item of items) {
    update.add(item);
  }
  for (const [parent, children] of update.children) {
    setChildren(parent, children);
  }
  elements = update.used;
}

/**
 * Announces the focused picture's value, and the keys that work in it. A screen reader says a slider's new value by
 * itself, but not a picture's.
 */
function announcementsOfPicture({items, focused}: Reading): Announcement[] {
  const picture = items.find(item => item.role === 'picture' && item.control?.name === focused);
  if (picture?.control === undefined) {
    return [];
  }
  return [{topic: 'picture', text: picture.control.value, isError: false},
          {topic: 'keys of the picture', text: picture.text, isError: false}];
}

function updateMirror({followsAction}: {followsAction: boolean}): void {
  updatedAtMs = performance.now();
  const reading = program.readScreen();
  if (reading === null) {
    return;
  }
  whileIgnoringFocus(() => {
    showItems(reading.items);
    followProgramFocus(reading.focused);
  });
  announce([...announcementsOfPicture(reading), ...reading.announcements], followsAction);
}

function onFrame({followsAction, followsFocus, isLast}: program.Frame): void {
  const isDue = performance.now() - updatedAtMs >= UPDATE_PERIOD_MS;
  if (followsAction || followsFocus || isLast || isDue) {
    updateMirror({followsAction});
  }
}

export function startMirror(): void {
  program.updateWithoutDrawing(); // an iframe that is out of view draws nothing, but can be read and reached by Tab
  updateMirror({followsAction: false});
  program.afterEveryFrame(onFrame);
  listenToMirror();
}
