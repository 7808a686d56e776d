import { Button, Text } from '@chakra-ui/react';
import { useMachine } from '@xstate/react';
import { useState, type ReactNode } from 'react';
import { upload } from '@/api/client';
import { fileTooLarge, MAX_FILE_BYTES } from '@/domain/files/attachments';
import type { Call, InputOf, OutputOf } from '@/domain/wire/call';
import { fileImportMachine, type Answer } from '@/machines/screens/file-import';
import { DropZone, ProgressLine } from '../controls/drop-zone';
import { Modal } from '../modal';
import { QuietButton } from '../page';
import { RefusalNotice } from '../states';

interface Progress {
  /** From 0 to 1, while the file is on its way. */
  progress?: number;
  error: Error | null;
  startOver: () => void;
}

export interface FileTrial<Options, Report> extends Progress {
  shown?: Answer<Options, Report>;
  isImported: boolean;
  /** Without a file, the one that is shown is sent again. */
  send: (type: 'Preview' | 'Import', options: Options, file?: File) => void;
}

export function useFileTrial<C extends Call>(
  call: C,
  onReport?: (report: OutputOf<C>) => void,
): FileTrial<InputOf<C>, OutputOf<C>> {
  const [{ context, value: step }, send] = useMachine(fileImportMachine);
  const [progress, setProgress] = useState(0);
  async function attempt(file: File, options: InputOf<C>): Promise<Answer> {
    if (file.size > MAX_FILE_BYTES) throw new Error(fileTooLarge(file.name));
    setProgress(0);
    // A copy, so that saving the file again after the preview cannot change what is imported.
    const copy = new File([await file.arrayBuffer()], file.name);
    const report = await upload(call, options, [copy], { quiet: true, onProgress: setProgress });
    onReport?.(report);
    return { file: copy, options, report: report as Answer['report'] };
  }
  return {
    shown: context.shown as Answer<InputOf<C>, OutputOf<C>> | undefined,
    error: context.error,
    isImported: step === 'imported',
    progress: step === 'choosing' || step === 'previewing' ? undefined : progress,
    startOver: () => send({ type: 'StartOver' }),
    send: (type, options, file = context.shown?.file) =>
      file &&
      send({
        type,
        upload: () => attempt(file, { ...(options as object), preview: type === 'Preview' } as InputOf<C>),
      }),
  };
}

interface TrialButtonsProps {
  trial: Progress;
  /** The words on the button that imports. */
  verb: string;
  /** Whether the preview shows something that may be imported. */
  isSound: boolean;
  onImport: () => void;
}

export const TrialButtons = ({ trial, verb, isSound, onImport }: TrialButtonsProps): ReactNode => (
  <>
    <QuietButton disabled={trial.progress !== undefined} onClick={trial.startOver}>
      换一个文件
    </QuietButton>
    <Button disabled={trial.progress !== undefined || !isSound} onClick={onImport}>
      {verb}
    </Button>
  </>
);

interface TrialDialogProps {
  trial: Progress & { shown?: { file: File } };
  title: string;
  intro: ReactNode;
  zone: { label: string; hint: string };
  onFile: (file: File) => void;
  onClose: () => void;
  footer: ReactNode;
  /** The preview. */
  children: ReactNode;
}

/** Asks for a file, and then shows what importing it would do. */
export function TrialDialog({ trial, title, intro, zone, onFile, children, ...modal }: TrialDialogProps): ReactNode {
  const { shown, progress, error } = trial;
  return shown ? (
    <Modal {...modal} title={`${title}：${shown.file.name}`} size="xl">
      {children}
      {progress !== undefined && <ProgressLine done={progress} />}
      <RefusalNotice error={error} />
    </Modal>
  ) : (
    <Modal title={title} size="lg" onClose={modal.onClose}>
      <Text>{intro}</Text>
      <DropZone {...zone} progress={progress} onFiles={([file]) => file && onFile(file)} />
      <RefusalNotice error={error} />
    </Modal>
  );
}
