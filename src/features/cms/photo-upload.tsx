import { Flex, Span, Stack } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { upload } from '@/api/client';
import { albumCalls } from '@/domain/cms/album';
import { IMAGE_EXTENSIONS, MAX_FILES_PER_UPLOAD, TOO_MANY_FILES } from '@/domain/files/attachments';
import { acceptOf, refuseUnfit } from '@/ui/controls/attachments';
import { DropZone } from '@/ui/controls/drop-zone';
import { LeaveGuard } from '@/ui/form/leave-guard';
import { QuietButton } from '@/ui/page';
import { Notice, RefusalNotice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';

/** Each photo travels alone, so one that fails costs none of the others, and can be sent again. */
export function PhotoUpload({ albumId }: { albumId: string }): ReactNode {
  const [progress, setProgress] = useState({ index: 0, total: 1, part: 0, name: '' });
  const [failed, setFailed] = useState<{ file: File; reason: string }[]>([]);
  const { mutate, isPending, error } = useMutation({
    async mutationFn(files: File[]) {
      if (files.length > MAX_FILES_PER_UPLOAD) throw new Error(TOO_MANY_FILES);
      setFailed([]);
      let sent = 0;
      for (const [index, file] of files.entries()) {
        const onProgress = (part: number): void => setProgress({ index, total: files.length, part, name: file.name });
        try {
          onProgress(0);
          refuseUnfit([file], { extensions: IMAGE_EXTENSIONS });
          await upload(albumCalls.uploadPhoto, { albumId }, [file], { quiet: true, onProgress });
          sent++;
        } catch (failure) {
          setFailed((others) => [...others, { file, reason: (failure as Error).message }]);
        }
      }
      if (sent > 0) toastSuccess(`已上传 ${sent} 张照片`);
    },
  });
  const { index, total, part, name } = progress;
  return (
    <Stack>
      <DropZone
        multiple
        accept={acceptOf(IMAGE_EXTENSIONS)}
        label="上传照片"
        hint={
          isPending
            ? `正在上传第 ${index + 1} 张，共 ${total} 张：${name}`
            : '一次最多 100 张。照片里的拍摄位置会被去掉'
        }
        progress={isPending ? (index + part) / total : undefined}
        onFiles={mutate}
      />
      <RefusalNotice error={error} />
      {failed.length > 0 && (
        <Notice status="error">
          <Flex direction="column" align="start" gap={1}>
            {failed.map(({ file, reason }) => (
              <Span key={file.name}>{reason.includes(file.name) ? reason : `“${file.name}”：${reason}`}</Span>
            ))}
            <QuietButton size="xs" disabled={isPending} onClick={() => mutate(failed.map(({ file }) => file))}>
              重新上传这 {failed.length} 张
            </QuietButton>
          </Flex>
        </Notice>
      )}
      <LeaveGuard hasChanges={() => isPending} />
    </Stack>
  );
}
