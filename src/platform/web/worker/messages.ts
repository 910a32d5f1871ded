// What passes between the page and the worker that marks. `version` counts the runs.

export type Request =
  {kind: 'mark'; version: number; task: string; source: string} |
  {kind: 'explain'; version: number; index: number};

/** The bytes are a submission of worker.c. A failure is the worker's own, and not the student's. */
export type Reply =
  {kind: 'marks'; version: number; bytes: Uint8Array; printed: string; isOfSmallCase: boolean; isLast: boolean} |
  {kind: 'failure'; version: number; cause: string};
