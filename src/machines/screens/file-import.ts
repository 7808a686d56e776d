import { assign, fromPromise, setup, type DoneActorEvent, type ErrorActorEvent } from 'xstate';

/** A file, how it was to be read, and what the server made of it. */
export interface Answer<Options = unknown, Report = { imported: boolean }> {
  file: File;
  options: Options;
  report: Report;
}
type Upload = () => Promise<Answer>;

export type ImportEvent = { type: 'Preview' | 'Import'; upload: Upload } | { type: 'StartOver' };

interface ImportContext {
  /** The last attempt that was answered. A failure keeps it. */
  shown?: Answer;
  error: Error | null;
}

const uploading = { src: 'upload', input: ({ event }: { event: ImportEvent }) => event } as const;
const show = { type: 'show', params: ({ event }: { event: DoneActorEvent<Answer> }) => event.output } as const;
const blame = { type: 'blame', params: ({ event }: { event: ErrorActorEvent }) => event.error as Error } as const;
const wasWritten = ({ event }: { event: DoneActorEvent<Answer> }): boolean => event.output.report.imported;
const onDone = { target: 'previewing', actions: show } as const;
const onError = { target: 'previewing', actions: blame } as const;

/** A file that is previewed and then imported. It is sent again at each step; the server keeps nothing. */
export const fileImportMachine = setup({
  types: { context: {} as ImportContext, events: {} as ImportEvent },
  actors: {
    upload: fromPromise<Answer, ImportEvent>(({ input }) => (input as { upload: Upload }).upload()),
  },
  actions: {
    show: assign((_, shown: Answer) => ({ shown })),
    blame: assign((_, error: Error) => ({ error })),
    forgive: assign({ error: null }),
  },
}).createMachine({
  id: 'file-import',
  context: { error: null },
  initial: 'choosing',
  states: {
    choosing: { entry: assign({ shown: undefined }), exit: 'forgive', on: { Preview: 'reading' } },
    reading: { invoke: { ...uploading, onDone, onError: { ...onError, target: 'choosing' } } },
    previewing: { exit: 'forgive', on: { Preview: 'rereading', Import: 'importing', StartOver: 'choosing' } },
    // Entering again drops the answer to the earlier options, which might otherwise arrive last.
    rereading: { invoke: { ...uploading, onDone, onError }, on: { Preview: { target: 'rereading', reenter: true } } },
    importing: {
      invoke: {
        ...uploading,
        onDone: [
          { ...onDone, guard: wasWritten, description: 'written', target: 'imported' },
          { ...onDone, description: 'nothing written' },
        ],
        onError,
      },
    },
    imported: { type: 'final' },
  },
});
