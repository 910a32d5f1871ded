// What is on screen, as ../mirror.c describes it.

export type Role = 'heading' | 'paragraph' | 'button' | 'menu item' | 'list item' | 'slider' | 'picture' | 'editor' |
                   'panel' | 'menu' | 'dialog';

/** See `control` in src/ui/ui.h. A string that is NULL there is empty here. */
export interface Control {
  name: string;
  label: string;
  value: string;
  tooltip: string;
  fraction: number;
  isFocusable: boolean;
  isCheckable: boolean;
  isOn: boolean;
  hasMenu: boolean;
  isExpanded: boolean;
  boxes: string[]; // in a picture of few boxes, a sentence for each
}

/** See `reading_item` in src/ui/reading.h. */
export interface Item {
  role: Role;
  panel: string; // the name of the panel that it is on, or empty
  text: string;
  area: [left: number, top: number, width: number, height: number]; // in CSS pixels
  control?: Control;
}

export interface Announcement {
  topic: string;
  text: string;
  isError: boolean;
}

export interface Reading {
  items: Item[]; // in reading order; a panel comes before what is on it
  announcements: Announcement[];
  focused: string; // the name of a control, or empty
}
