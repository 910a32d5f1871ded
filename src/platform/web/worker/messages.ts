// What passes between the page and the worker that marks. `version` counts the runs.

export type Request =
  {kind: 'mark'; version: number; task: string; source: string} |
  {kind: 'explain'; version: number; index: number};

/**
 * `bytes` is a submission, as worker.c packs it. A 'failure' means that the worker itself broke down, not that the
 * student's code is wrong.
 */
export type Reply =
  {kind: 'marks'; version: number; bytes: Uint8Array; printed: string;
    printedIsFromSmallCase: boolean; isLast: boolean} |
  {kind: 'failure'; version: number; cause: string};
