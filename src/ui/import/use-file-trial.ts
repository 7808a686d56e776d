import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { upload } from '@/api/client';
import { fileTooLarge, MAX_FILE_BYTES } from '@/domain/files/attachments';
import type { Call, InputOf, OutputOf } from '@/domain/wire/call';

export interface FileTrial<C extends Call> {
  /** The last attempt that was answered. */
  shown?: { file: File; options: InputOf<C>; report: OutputOf<C> };
  send: (file: File, options: InputOf<C>) => void;
  startOver: () => void;
  isPending: boolean;
  progress: number;
  error: Error | null;
}

/** A file that is previewed and then imported. It is sent again at each step; the server keeps nothing. */
export function useFileTrial<C extends Call>(call: C, onReport?: (report: OutputOf<C>) => void): FileTrial<C> {
  const [shown, setShown] = useState<FileTrial<C>['shown']>();
  const [progress, setProgress] = useState(0);
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: async ({ file, options }: { file: File; options: InputOf<C> }) => {
      if (file.size > MAX_FILE_BYTES) throw new Error(fileTooLarge(file.name));
      setProgress(0);
      // A copy, so that saving the file again after the preview cannot change what is imported.
      const copy = new File([await file.arrayBuffer()], file.name);
      const report = await upload(call, options, [copy], { quiet: true, onProgress: setProgress });
      setShown({ file: copy, options, report });
      onReport?.(report);
    },
  });
  function startOver(): void {
    setShown(undefined);
    reset();
  }
  return { shown, send: (file, options) => mutate({ file, options }), startOver, isPending, progress, error };
}
