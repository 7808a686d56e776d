import { chakra, Progress, Stack, Text } from '@chakra-ui/react';
import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';

interface DropZoneProps {
  label: string;
  hint: string;
  accept?: string;
  multiple?: boolean;
  /** From 0 to 1 while files are on their way. At 1 the server is working on them. */
  progress?: number;
  onFiles: (files: File[]) => void;
}

export function ProgressLine({ done }: { done: number }): ReactNode {
  return (
    <Progress.Root value={done < 1 ? done * 100 : null} size="xs" width="full">
      <Progress.Track aria-label="进度">
        <Progress.Range />
      </Progress.Track>
    </Progress.Root>
  );
}

/** The file input itself covers the zone, unseen, so clicks, drops and the keyboard all work as the browser does them. */
export function DropZone({ label, hint, progress, onFiles, ...input }: DropZoneProps): ReactNode {
  return (
    <Stack
      position="relative"
      align="center"
      textAlign="center"
      gap={1}
      p={5}
      borderWidth={1}
      borderStyle="dashed"
      borderColor="fg.subtle"
      rounded="l2"
      bg="bg.subtle"
      _hover={{ borderColor: 'brand.solid' }}
      _focusWithin={{ outline: '2px solid', outlineColor: 'brand.focusRing' }}
    >
      <Text color="brand.fg" fontWeight="medium" display="flex" alignItems="center" gap={2}>
        <Upload size={16} />
        {label}
      </Text>
      <Text color="fg.muted" fontSize="xs">
        点击选择，或拖到这里。{hint}
      </Text>
      {progress !== undefined && <ProgressLine done={progress} />}
      <chakra.input
        {...input}
        type="file"
        title=""
        aria-label={label}
        disabled={progress !== undefined}
        position="absolute"
        inset={0}
        boxSize="full"
        opacity={0}
        fontSize={0}
        cursor="pointer"
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = '';
        }}
      />
    </Stack>
  );
}
