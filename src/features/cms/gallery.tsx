import { Badge, Box, Button, chakra, Flex, Image, SimpleGrid, Spacer, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Images } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { query } from '@/api/queries';
import { album, albumCalls, type Photo } from '@/domain/cms/album';
import { fileUrl } from '@/domain/files/attachments';
import type { Dto } from '@/domain/records/declaration';
import { Check, toggled } from '@/ui/controls/controls';
import { Pager } from '@/ui/list/pager';
import { useUrlState } from '@/ui/list/use-list';
import { DialogButton } from '@/ui/modal';
import { ActionBar, Page } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Empty, Loaded } from '@/ui/states';
import { readId, useRecord, useRecordId } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { AlbumDialog, TILES } from './albums';
import { Comments } from './comments';
import { Lightbox } from './lightbox';
import { albumPaths } from './paths';
import { PhotoActions } from './photo-actions';
import { PhotoUpload } from './photo-upload';

interface TileProps {
  photo: Photo;
  isCover: boolean;
  onOpen: () => void;
  selection?: { isIn: boolean; onChange: (isIn: boolean) => void };
}

function Tile({ photo: { name, file, allowPublicity }, isCover, onOpen, selection }: TileProps): ReactNode {
  return (
    <Box
      as="li"
      position="relative"
      bg="bg.panel"
      borderWidth={1}
      borderColor={selection?.isIn ? 'brand.solid' : 'border.muted'}
      rounded="l3"
      overflow="hidden"
    >
      <chakra.button
        display="block"
        width="full"
        cursor="zoom-in"
        focusVisibleRing="inside"
        aria-label={`查看 ${name}`}
        onClick={onOpen}
      >
        <Image src={fileUrl(file, 'small')} alt="" aspectRatio={4 / 3} width="full" bg="bg.muted" loading="lazy" />
      </chakra.button>
      <Flex position="absolute" top={2} left={2} gap={1} pointerEvents="none">
        {isCover && <Badge colorPalette="orange">封面</Badge>}
        {allowPublicity && <Badge colorPalette="green">已获授权</Badge>}
      </Flex>
      <Flex align="center" gap={1} px={2.5} py={1.5} minH={9}>
        {selection && <Check name={`选择 ${name}`} checked={selection.isIn} onChange={selection.onChange} />}
        <Text truncate title={name}>
          {name}
        </Text>
      </Flex>
    </Box>
  );
}

function Photos({ album: { id: albumId, coverPhotoId } }: { album: Dto<typeof album> }): ReactNode {
  const may = useMay(album);
  const state = useUrlState(50);
  const page = { albumId, skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize };
  const reading = useQuery({ ...query(albumCalls.getAllPhotos, page), placeholderData: keepPreviousData });
  const [selectedIds, select] = useState<string[]>([]);
  const [shownId, show] = useState<string>();
  const photos = reading.data?.items ?? [];
  const selected = photos.filter(({ id }) => selectedIds.includes(id));
  const shown = photos.find(({ id }) => id === shownId);
  const selectionOf = ({ id }: Photo): TileProps['selection'] => ({
    isIn: selectedIds.includes(id),
    onChange: (isIn) => select(toggled(selectedIds, id, isIn)),
  });
  return (
    <>
      {may('Create') && <PhotoUpload albumId={albumId} />}
      <Loaded query={reading}>
        {({ totalCount }) => (
          <div>
            {totalCount === 0 && <Empty icon={Images} title="这个相册还没有照片" />}
            <SimpleGrid as="ul" aria-label="照片" gridTemplateColumns={TILES} gap={3}>
              {photos.map((photo) => (
                <Tile
                  key={photo.id}
                  photo={photo}
                  isCover={photo.id === coverPhotoId}
                  onOpen={() => show(photo.id)}
                  selection={may('Edit') || may('Delete') ? selectionOf(photo) : undefined}
                />
              ))}
            </SimpleGrid>
            <Pager state={state} total={totalCount} />
          </div>
        )}
      </Loaded>
      <Comments hostType="Album" hostId={albumId} />
      {selected.length > 0 && (
        <ActionBar>
          <Text>已选 {selected.length} 张</Text>
          <Button variant="ghost" px={2} onClick={() => select(photos.map(({ id }) => id))}>
            全选本页
          </Button>
          <Button variant="ghost" colorPalette="gray" px={2} onClick={() => select([])}>
            取消选择
          </Button>
          <Spacer />
          <PhotoActions photos={selected} />
        </ActionBar>
      )}
      {shown && <Lightbox photos={photos} shown={shown} onShow={show} />}
    </>
  );
}

export function Gallery(): ReactNode {
  const reading = useRecord(album, useRecordId(album) ?? readId(album));
  const may = useMay(album);
  const navigate = useNavigate();
  const dto = reading.data;
  const actions = dto && (
    <>
      {may('Delete') && (
        <DeleteButton
          record={album}
          dto={dto}
          aria-label="删除相册"
          onDeleted={() => navigate(albumPaths.list, { replace: true })}
        />
      )}
      {may('Edit') && (
        <DialogButton dialog={(close) => <AlbumDialog dto={dto} onClose={close} />}>编辑相册</DialogButton>
      )}
    </>
  );
  const description = dto?.isPublic ? '公开相册：标为“已获授权”的照片会出现在网站上。' : '这个相册只有同事能看到。';
  return (
    <Page title={dto?.name} description={dto && description} actions={actions}>
      <Loaded query={reading}>{(found) => <Photos key={found.id} album={found} />}</Loaded>
    </Page>
  );
}
