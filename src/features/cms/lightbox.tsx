import { Center, CloseButton, Dialog, Flex, IconButton, Image, Portal, Text } from '@chakra-ui/react';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Photo } from '@/domain/cms/album';
import { fileUrl } from '@/domain/files/attachments';
import { PhotoActions } from './photo-actions';

interface LightboxProps {
  photos: Photo[];
  shown: Photo;
  /** Nothing closes it. */
  onShow: (id?: string) => void;
}

const STEPS = [
  { by: -1, key: 'ArrowLeft', label: '上一张', icon: ChevronLeft, side: { left: 3 } },
  { by: 1, key: 'ArrowRight', label: '下一张', icon: ChevronRight, side: { right: 3 } },
];

export function Lightbox({ photos, shown, onShow }: LightboxProps): ReactNode {
  const index = photos.indexOf(shown);
  const step = (by: number): void => onShow(photos.at((index + by) % photos.length)?.id);
  function onKey({ key, target, currentTarget }: KeyboardEvent): void {
    const by = STEPS.find((known) => known.key === key)?.by;
    // React also brings the keys of a dialog that is open above this one.
    if (by && currentTarget.contains(target as Node)) step(by);
  }
  return (
    <Dialog.Root open size="full" onOpenChange={() => onShow()}>
      <Portal>
        <Dialog.Positioner>
          <Dialog.Content height="100dvh" onKeyDown={onKey}>
            <Flex align="center" gap={3} px={4} py={2}>
              <Dialog.Title truncate>{shown.name}</Dialog.Title>
              <Text color="fg.muted" flexShrink={0} me="auto">
                {index + 1} / {photos.length}
                {shown.allowPublicity && ' · 已获授权'}
              </Text>
              <CloseButton colorPalette="gray" aria-label="关闭窗口" onClick={() => onShow()} />
            </Flex>
            <Center flex={1} minH={0} bg="#10151c" position="relative">
              <Image
                key={shown.id}
                src={fileUrl(shown.file, 'large')}
                alt={shown.name}
                maxH="full"
                maxW="full"
                fit="contain"
              />
              {photos.length > 1 &&
                STEPS.map(({ by, label, icon: Icon, side }) => (
                  <IconButton
                    key={label}
                    {...side}
                    position="absolute"
                    variant="subtle"
                    colorPalette="gray"
                    rounded="full"
                    aria-label={label}
                    onClick={() => step(by)}
                  >
                    <Icon />
                  </IconButton>
                ))}
            </Center>
            <Flex gap={2} p={3} wrap="wrap" justify="center">
              <PhotoActions photos={[shown]} />
            </Flex>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
