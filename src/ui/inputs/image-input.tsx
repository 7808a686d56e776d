import { Box, Flex, Image, Stack, useFieldContext } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { upload } from '@/api/client';
import { attachmentCalls, fileUrl, IMAGE_EXTENSIONS } from '@/domain/files/attachments';
import { acceptOf, refuseUnfit, UPLOADING } from '../controls/attachments';
import { DropZone } from '../controls/drop-zone';
import { QuietButton } from '../page';
import { RefusalNotice } from '../states';

export function Thumbnail({ fileId, alt, height = 28 }: { fileId: string; alt: string; height?: number }): ReactNode {
  return <Image src={fileUrl(fileId, 'small')} alt={alt} height={height} maxW="full" fit="contain" rounded="l1" />;
}

interface ImageInputProps {
  label: string;
  /** The id of the file; empty when there is none. */
  value: string;
  onChange: (fileId: string) => void;
}

export function ImageInput({ label, value, onChange }: ImageInputProps): ReactNode {
  const disabled = useFieldContext()?.disabled;
  const [progress, setProgress] = useState(0);
  const { mutate, isPending, error } = useMutation({
    mutationKey: UPLOADING,
    mutationFn: async (files: File[]) => {
      refuseUnfit(files, { extensions: IMAGE_EXTENSIONS });
      const { items } = await upload(attachmentCalls.uploadToTemp, {}, files, { quiet: true, onProgress: setProgress });
      onChange(items[0]?.id ?? '');
    },
  });

  if (value) {
    return (
      <Flex gap={3} align="end" maxW="full">
        <Box minW={0} borderWidth={1} rounded="l2" p={1}>
          <Thumbnail fileId={value} alt={label} />
        </Box>
        <QuietButton disabled={disabled} aria-label={`移除${label}`} onClick={() => onChange('')}>
          移除
        </QuietButton>
      </Flex>
    );
  }
  return (
    <Stack width="full" display={disabled ? 'none' : undefined}>
      <DropZone
        accept={acceptOf(IMAGE_EXTENSIONS)}
        label={`上传${label}`}
        hint="JPG、PNG、GIF 或 WebP"
        progress={isPending ? progress : undefined}
        onFiles={mutate}
      />
      <RefusalNotice error={error} />
    </Stack>
  );
}
