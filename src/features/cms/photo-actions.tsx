import { Button, Input, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request, urlOf } from '@/api/client';
import { album, albumCalls, type Photo } from '@/domain/cms/album';
import { Labelled } from '@/ui/controls/controls';
import { RecordPicker } from '@/ui/inputs/picker';
import { Confirm } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { toastSuccess } from '@/ui/toaster';
import { useMay } from '@/ui/viewer';

const QUIET = { quiet: true };

interface DialogProps {
  photos: Photo[];
  onClose: () => void;
}

const nameOf = (photos: Photo[]): string => (photos.length === 1 ? `“${photos[0]?.name}”` : ` ${photos.length} 张照片`);

function Rename({ photos: [photo], onClose }: DialogProps): ReactNode {
  const { id = '', name = '' } = { ...photo };
  const [text, setText] = useState(name);
  return (
    <Confirm
      title="重命名"
      label="保存"
      size="sm"
      action={() => request(albumCalls.renamePhoto, { id, name: text }, QUIET)}
      onClose={onClose}
    >
      <Labelled label="名称" required>
        <Input value={text} onChange={({ target }) => setText(target.value)} />
      </Labelled>
    </Confirm>
  );
}

function Move({ photos, onClose }: DialogProps): ReactNode {
  const [albumId, setAlbumId] = useState<string | null>(null);
  async function move(): Promise<void> {
    if (!albumId) throw new Error('请选择要移到哪个相册');
    await request(albumCalls.moveToNewAlbum, { albumId, photoIds: photos.map(({ id }) => id) }, QUIET);
    toastSuccess('已移动');
  }
  return (
    <Confirm title={`移动${nameOf(photos)}`} label="移动" size="sm" action={move} onClose={onClose}>
      <Labelled label="移到相册" required>
        <RecordPicker to={album.name} value={albumId} onChange={(id) => setAlbumId(id as string | null)} />
      </Labelled>
    </Confirm>
  );
}

function Delete({ photos, onClose }: DialogProps): ReactNode {
  async function remove(): Promise<void> {
    for (const { id } of photos) await request(albumCalls.deletePhoto, { id }, QUIET);
    toastSuccess('已删除');
  }
  return (
    <Confirm title={`删除${nameOf(photos)}`} label="删除" size="sm" danger action={remove} onClose={onClose}>
      <Text>删除后不能恢复。</Text>
    </Confirm>
  );
}

const DIALOGS = { 重命名: Rename, 移动: Move, 删除: Delete };

/** What can be done to the selected photos, or to the one in the lightbox. */
export function PhotoActions({ photos }: { photos: Photo[] }): ReactNode {
  const may = useMay(album);
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const { mutate } = useMutation({
    mutationFn: ([send, done]: [() => Promise<unknown>, string]) => send().then(() => toastSuccess(done)),
  });
  const single = photos.length === 1 ? photos[0] : undefined;
  const allowPublicity = photos.some((photo) => !photo.allowPublicity);
  const mark = (): Promise<null> =>
    request(albumCalls.setPublicity, { photoIds: photos.map(({ id }) => id), allowPublicity });
  const Dialog = open && DIALOGS[open];
  return (
    <>
      {may('Delete') && (
        <QuietButton color="fg.error" onClick={() => setOpen('删除')}>
          删除
        </QuietButton>
      )}
      {may('Edit') && (
        <>
          {single && <QuietButton onClick={() => setOpen('重命名')}>重命名</QuietButton>}
          {single && !single.isCover && (
            <QuietButton
              onClick={() => mutate([() => request(albumCalls.setAsCover, { id: single.id }), '已设为封面'])}
            >
              设为封面
            </QuietButton>
          )}
          <QuietButton onClick={() => setOpen('移动')}>移动</QuietButton>
          <QuietButton onClick={() => mutate([mark, allowPublicity ? '已标为已获授权' : '已撤回授权'])}>
            {allowPublicity ? '标为已获授权' : '撤回授权'}
          </QuietButton>
        </>
      )}
      {single && (
        <Button asChild>
          <a href={urlOf(albumCalls.download, { id: single.id })} download>
            下载
          </a>
        </Button>
      )}
      {Dialog && <Dialog photos={photos} onClose={() => setOpen(undefined)} />}
    </>
  );
}
