import { Badge, Box, Center, Flex, Image, LinkBox, LinkOverlay, SimpleGrid, Text } from '@chakra-ui/react';
import { Images, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { album } from '@/domain/cms/album';
import { fileUrl } from '@/domain/files/attachments';
import type { Dto } from '@/domain/records/declaration';
import { pathTo } from '@/ui/feature';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { FilterBar } from '@/ui/list/filter-bar';
import { Pager } from '@/ui/list/pager';
import { useList } from '@/ui/list/use-list';
import { DialogButton } from '@/ui/modal';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { albumPaths } from './paths';

type Album = Dto<typeof album>;

export const TILES = 'repeat(auto-fill, minmax(min(200px, 45%), 1fr))';

export function AlbumDialog({ dto, onClose }: { dto?: Album; onClose: (saved?: Dto) => void }): ReactNode {
  return (
    <FormDialog title={dto ? '编辑相册' : '新建相册'} record={album} dto={dto} onClose={onClose}>
      <Inputs of={album} names={['name', 'projectId', 'isPublic']} />
    </FormDialog>
  );
}

function Tile({ item: { id, name, coverFile, photoCount, isPublic } }: { item: Album }): ReactNode {
  return (
    <LinkBox
      as="li"
      bg="bg.panel"
      borderWidth={1}
      borderColor="border.muted"
      rounded="l3"
      overflow="hidden"
      _hover={{ shadow: 'md' }}
    >
      <Center aspectRatio={4 / 3} bg="bg.muted" color="fg.subtle" overflow="hidden">
        {coverFile ? (
          <Image src={fileUrl(coverFile, 'small')} alt="" boxSize="full" loading="lazy" />
        ) : (
          <Images size={32} />
        )}
      </Center>
      <Box p={3}>
        <LinkOverlay asChild display="block" fontWeight="medium" truncate>
          <Link to={pathTo(albumPaths.detail, id)}>{name}</Link>
        </LinkOverlay>
        <Flex justify="space-between" mt={1}>
          <Text color="fg.muted">{photoCount} 张</Text>
          {isPublic && <Badge colorPalette="green">公开</Badge>}
        </Flex>
      </Box>
    </LinkBox>
  );
}

export function Albums(): ReactNode {
  const list = useList(album);
  const may = useMay(album);
  const navigate = useNavigate();
  const dialog = (close: () => void): ReactNode => (
    <AlbumDialog onClose={(saved) => (saved ? void navigate(pathTo(albumPaths.detail, saved.id)) : close())} />
  );
  const create = may('Create') && (
    <DialogButton main dialog={dialog}>
      <Plus />
      新建相册
    </DialogButton>
  );
  return (
    <Page actions={create}>
      <Panel py={{ base: 3, md: 4 }} px={4}>
        <FilterBar list={list} names={['keyword', 'projectId', 'isPublic']} />
      </Panel>
      <Loaded query={list.rows}>
        {({ items, totalCount }) => (
          <>
            {totalCount === 0 && (
              <Empty icon={Images} title={Object.keys(list.filters).length > 0 ? '没有符合条件的相册' : '还没有相册'} />
            )}
            <SimpleGrid as="ul" gridTemplateColumns={TILES} gap={4}>
              {(items as Album[]).map((item) => (
                <Tile key={item.id} item={item} />
              ))}
            </SimpleGrid>
            <Pager state={list} total={totalCount} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
