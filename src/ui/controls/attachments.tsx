import { Box, Center, Flex, IconButton, Image, Link, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { FileText, Lock, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { upload, urlOf } from '@/api/client';
import {
  allowedExtension,
  ATTACHMENT_TYPES,
  attachmentCalls,
  fileTooLarge,
  fileUrl,
  isViewableImage,
  MAX_FILE_BYTES,
  MAX_FILES_PER_UPLOAD,
  notAnImage,
  TOO_MANY_FILES,
  typeNotAllowed,
  type AttachmentInfo,
} from '@/domain/files/attachments';
import { RefusalNotice } from '../states';
import { DropZone } from './drop-zone';

const sizeOf = (bytes: number): string =>
  bytes < 1024 ** 2 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;

const GUARDS = { Logged: '打开会留下记录', Closed: '您没有打开的权限' };

interface ListProps {
  files: AttachmentInfo[];
  canRemove?: (file: AttachmentInfo) => boolean;
  onRemove?: (file: AttachmentInfo) => void;
}

/** Pictures and PDFs open in a new tab; other files download. */
export function AttachmentList({ files, canRemove, onRemove }: ListProps): ReactNode {
  return (
    <SimpleGrid
      as="ul"
      gridTemplateColumns="repeat(auto-fill, minmax(min(220px, 100%), 1fr))"
      gap={2}
      _empty={{ display: 'none' }}
    >
      {files.map((file) => {
        const url = urlOf(attachmentCalls.download, { id: file.id, inline: true });
        return (
          <Flex as="li" key={file.id} align="center" gap={3} p={2} borderWidth={1} rounded="l2" minW={0}>
            <Center boxSize={11} flexShrink={0} bg="bg.muted" color="fg.muted" rounded="l1" overflow="hidden">
              {file.guard ? (
                <Lock size={20} />
              ) : isViewableImage(file.contentType) ? (
                <Image src={fileUrl(file.id, 'small')} alt="" boxSize="full" loading="lazy" />
              ) : (
                <FileText size={20} />
              )}
            </Center>
            <Box flex={1} minW={0}>
              {file.guard === 'Closed' ? (
                <Text truncate>{file.fileName}</Text>
              ) : (
                <Link href={url} target="_blank" rel="noreferrer" display="block" truncate title={file.fileName}>
                  {file.fileName}
                </Link>
              )}
              <Text color="fg.muted" fontSize="xs">
                {sizeOf(file.size)}
                {file.contentType === ATTACHMENT_TYPES.heic && ' · HEIC 无法预览，建议改传 JPG'}
                {file.guard && ` · ${GUARDS[file.guard]}`}
              </Text>
            </Box>
            {canRemove?.(file) && (
              <IconButton
                variant="ghost"
                colorPalette="gray"
                size="xs"
                aria-label={`移除 ${file.fileName}`}
                onClick={() => onRemove?.(file)}
              >
                <X />
              </IconButton>
            )}
          </Flex>
        );
      })}
    </SimpleGrid>
  );
}

export const extensionOf = (fileName: string): string => allowedExtension(fileName) ?? '';
export const acceptOf = (extensions: string[]): string => extensions.map((extension) => `.${extension}`).join();

/** The server checks again; this saves sending a file that it would refuse. */
export function refuseUnfit(
  files: File[],
  {
    extensions = Object.keys(ATTACHMENT_TYPES),
    maxFiles = MAX_FILES_PER_UPLOAD,
    maxFileBytes = MAX_FILE_BYTES,
  }: { extensions?: string[]; maxFiles?: number; maxFileBytes?: number } = {},
): void {
  if (files.length > maxFiles) throw new Error(TOO_MANY_FILES);
  for (const { name, size } of files) {
    if (!extensions.includes(extensionOf(name)))
      throw new Error(extensions.includes('pdf') ? typeNotAllowed(name) : notAnImage(name));
    if (size > maxFileBytes) throw new Error(fileTooLarge(name));
  }
}

export const UPLOADING = ['attachment upload'];

interface InputProps extends ListProps {
  onAdd: (files: AttachmentInfo[]) => void;
  /** What the file dialog offers. */
  extensions?: string[];
  label?: string;
  hint?: string;
}

export function AttachmentsInput({
  onAdd,
  extensions = Object.keys(ATTACHMENT_TYPES),
  label = '添加附件',
  hint = '图片、PDF、Office 文档或压缩包，每个不超过 50 MB',
  ...list
}: InputProps): ReactNode {
  const [progress, setProgress] = useState(0);
  const { mutate, isPending, error } = useMutation({
    mutationKey: UPLOADING,
    mutationFn: async (files: File[]) => {
      refuseUnfit(files);
      setProgress(0);
      onAdd((await upload(attachmentCalls.uploadToTemp, {}, files, { quiet: true, onProgress: setProgress })).items);
    },
  });
  return (
    <Stack gap={3}>
      <AttachmentList {...list} />
      <DropZone
        multiple
        accept={acceptOf(extensions)}
        label={label}
        hint={hint}
        progress={isPending ? progress : undefined}
        onFiles={mutate}
      />
      <RefusalNotice error={error} />
    </Stack>
  );
}
