// The editor's panel, whose HTML is a template in page.html. This bundle is run when the editor is first opened,
// and what it exports is the global `editor`.
import {readCodeFile, taskNamedIn} from './code_file';
import {findSteps, showSteps} from './steps';
import {TaskCode} from './task_code';
import type {EditorMarks, Page, Panel, Place} from './types';

/** A panel narrower than this, in the theme's units, gets narrower buttons. */
const FULL_WIDTH = 490;
const MAX_SHOWN_NAME = 80;

const hasTouchScreen = matchMedia('(pointer: coarse)');

function find<Kind extends Element>(parent: ParentNode, selector: string, kind: new () => Kind): Kind {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) {
    throw new Error(`the editor has no ${selector}`);
  }
  return element;
}

/** On a layout with no Latin letters, S is the key where a US keyboard has it. */
function isKeyS(event: KeyboardEvent): boolean {
  const typesAscii = /^[ -~]$/.test(event.key);
  return typesAscii ? event.key.toLowerCase() === 's' : event.code === 'KeyS';
}

export class EditorPanel implements Panel {
  readonly element: HTMLElement;

  private readonly codes = new Map<string, TaskCode>();
  private readonly downloaded = new Map<TaskCode, string>();
  private readonly notices = new Map<TaskCode, {text: string; offersUndo: boolean}>();
  private readonly taskChooser: HTMLSelectElement;
  private shown: TaskCode | null = null;

  constructor(private readonly page: Page) {
    document.body.append(find(document, '#editor-template', HTMLTemplateElement).content);
    this.element = find(document, '#editor', HTMLElement);
    this.taskChooser = find(this.element, 'select', HTMLSelectElement);
    if (navigator.userAgent.includes('Mac OS')) {
      this.part('run kbd').textContent = 'Cmd+Enter';
    }
    this.listenToControls();
    this.listenToPage();
  }

  show(task: string, place: Place, isLight: boolean): void {
    const {classList, style} = this.element;
    classList.toggle('light', isLight);
    classList.toggle('dark', !isLight);
    classList.toggle('narrow', place.width < FULL_WIDTH * place.scale);
    style.left = `${String(place.x)}px`;
    style.top = `${String(place.y)}px`;
    style.width = `${String(place.width)}px`;
    style.height = `${String(place.height)}px`;
    style.setProperty('--unit', `${String(place.scale)}px`);
    this.element.hidden = false;
    this.taskChooser.value = task;
    const code = this.codeOf(task);
    if (code !== this.shown) {
      this.shown?.forgetMarks(); // the demo also drops its marks when the task changes
      this.shown = code;
      this.part('code').replaceChildren(code.view.dom);
      code.view.dispatch({scrollIntoView: true});
    }
    code.view.requestMeasure();
    this.refresh();
  }

  hide(): void {
    this.element.hidden = true;
  }

  /** Focuses the code, except on a touch screen, where that would bring up a keyboard that hides the marks. */
  focus(): void {
    if (!hasTouchScreen.matches) {
      this.shown?.view.focus();
    }
  }

  showMarks(marks: EditorMarks): void {
    this.codes.get(marks.task)?.showMarks(marks);
    this.refresh();
  }

  /** Shows the marks of a run from before a reload, unless the code has changed since that run. */
  showEarlierMarks(marks: EditorMarks): void {
    const code = this.codes.get(marks.task);
    if (code?.source === marks.source) {
      code.marks = marks;
      this.refresh();
    }
  }

  /** Replaces the code of the task that the file names, or else of the visible task, or else of the 'empty' task. */
  async openFile(file: File): Promise<void> {
    const name = file.name.slice(0, MAX_SHOWN_NAME);
    let source: string;
    try {
      source = await readCodeFile(file);
    } catch (error) {
      this.showError(`${name} was not opened: ${error instanceof Error ? error.message : String(error)}`);
      return;
    }
    let task = taskNamedIn(source);
    if (![...this.taskChooser.options].some(option => option.value === task)) {
      task = this.visibleCode()?.task ?? 'empty';
    }
    const code = this.codeOf(task);
    const hasChanged = code.replace(source);
    this.showNotice(code, `Opened ${name}. It has not been run.`, {offersUndo: hasChanged});
    if (code !== this.visibleCode()) {
      this.page.chooseTask(task);
    }
  }

  private part(name: string): HTMLElement {
    return find(this.element, `.${name}`, HTMLElement);
  }

  private visibleCode(): TaskCode | null {
    return this.element.hidden ? null : this.shown;
  }

  private codeOf(task: string): TaskCode {
    const known = this.codes.get(task);
    if (known !== undefined) {
      return known;
    }
    const code: TaskCode = new TaskCode(task, this.page, () => {
      this.notices.delete(code);
      this.refresh();
    });
    this.codes.set(task, code);
    this.offerEarlierCode(code);
    return code;
  }

  /** Shows an Undo button after Start over, because a tablet has no Ctrl+Z. */
  private offerEarlierCode(code: TaskCode): void {
    if (code.hasStartedOver) {
      this.showNotice(code, 'This is the starting code. Undo brings yours back.', {offersUndo: true});
    }
  }

  /** The notice stays until the next edit or run, so its Undo button always undoes the change that it describes. */
  private showNotice(code: TaskCode, text: string, {offersUndo} = {offersUndo: false}): void {
    this.notices.set(code, {text, offersUndo});
    this.refresh();
  }

  private showError(text: string): void {
    const code = this.visibleCode();
    if (code === null) {
      this.page.notifyOfError(text);
    } else {
      this.showNotice(code, text);
    }
  }

  /** Skips text that has not changed, because a screen reader repeats a status whenever it is set. */
  private setText(name: string, text: string): void {
    if (this.part(name).textContent !== text) {
      this.part(name).textContent = text;
    }
  }

  private refresh(): void {
    const code = this.shown;
    if (code === null) {
      return;
    }
    showSteps(this.part('steps'), findSteps(code.view.state.doc), code.marks);
    const notice = this.notices.get(code);
    this.setText('notice span', notice?.text ?? '');
    this.part('undo').hidden = notice?.offersUndo !== true;
    this.setText('warning', code.isStored ? '' : 'This browser is not keeping your code. Download it before you leave.');
    const printed = code.marks?.printed ?? '';
    const heading = code.marks?.printedIsFromSmallCase ? 'Printed in one small case' : 'Printed in this case';
    this.setText('printed h2', heading);
    this.setText('printed pre', printed);
    this.part('printed').hidden = printed === '';
    this.part('run').setAttribute('aria-busy', String(code.marks?.isMarking ?? false));
  }

  private run(code: TaskCode): void {
    this.notices.delete(code);
    code.run();
    this.refresh();
  }

  private download(code: TaskCode): void {
    const name = code.task === 'empty' ? 'mine.js' : `${code.task}.js`;
    this.page.download(name, new TextEncoder().encode(code.source));
    if (this.page.mayBeSandboxed()) {
      this.showNotice(code, `The browser was asked to download ${name}. ` +
                            "If no file came, the frame's sandbox needs allow-downloads.");
    } else {
      this.downloaded.set(code, code.source);
      this.showNotice(code, `Downloaded ${name}`);
    }
  }

  private startOver(code: TaskCode): void {
    code.replace(this.page.skeletonOf(code.task));
    this.offerEarlierCode(code);
  }

  private onClick(name: string, action: (code: TaskCode, button: HTMLButtonElement) => void): void {
    this.part(name).addEventListener('click', event => {
      const button = event.target instanceof Element ? event.target.closest('button') : null;
      if (this.shown !== null && button !== null) {
        action(this.shown, button);
        this.focus();
      }
    });
  }

  private listenToControls(): void {
    const fileChooser = find(this.element, 'input', HTMLInputElement);
    fileChooser.addEventListener('change', () => {
      if (fileChooser.files?.[0] !== undefined) {
        void this.openFile(fileChooser.files[0]);
      }
      fileChooser.value = ''; // otherwise choosing the same file again would send no event
    });
    this.taskChooser.addEventListener('change', () => {
      this.page.chooseTask(this.taskChooser.value);
    });
    this.onClick('open', () => {
      fileChooser.click();
    });
    this.onClick('download', this.download.bind(this));
    this.onClick('start-over', this.startOver.bind(this));
    this.onClick('run', this.run.bind(this));
    this.onClick('undo', code => {
      code.undo();
    });
    this.onClick('steps', (code, button) => {
      code.goToStep(Number(button.value));
    });
    this.element.addEventListener('keydown', event => {
      event.stopPropagation(); // the demo listens on the window
      if (event.key === 'Escape' && event.target instanceof HTMLButtonElement) {
        this.page.closeEditor();
      }
    });
  }

  /** Handles Ctrl+Enter and Ctrl+S before CodeMirror or the demo can. Ctrl+Enter runs wherever the focus is. */
  private onShortcut(event: KeyboardEvent): void {
    const code = this.visibleCode();
    const hasCtrl = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (code === null || !hasCtrl) {
      return;
    }
    const isRun = event.key === 'Enter';
    const isSave = isKeyS(event) && this.element.contains(document.activeElement);
    if (!isRun && !isSave) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) {
      return;
    }
    if (isRun) {
      this.run(code);
    } else {
      this.download(code);
    }
  }

  private followOtherTabs(): void {
    for (const code of this.codes.values()) {
      if (code.followOtherTab()) {
        this.showNotice(code, 'Another tab has changed this code.', {offersUndo: true});
      }
    }
  }

  private wouldBeLost(code: TaskCode): boolean {
    const isDownloaded = this.downloaded.get(code) === code.source;
    return !code.isStored && !isDownloaded;
  }

  private listenToPage(): void {
    addEventListener('keydown', this.onShortcut.bind(this), {capture: true});
    // A page that the browser has put to sleep gets no storage events, so it also reads the storage when it wakes.
    for (const name of ['storage', 'pageshow', 'focus']) {
      addEventListener(name, this.followOtherTabs.bind(this));
    }
    addEventListener('beforeunload', event => {
      if ([...this.codes.values()].some(code => this.wouldBeLost(code))) {
        event.preventDefault(); // the browser then asks before it leaves
      }
    });
  }
}
