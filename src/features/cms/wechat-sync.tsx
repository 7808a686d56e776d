import { Button, Input, Text } from '@chakra-ui/react';
import { Link2, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { category } from '@/domain/cms/category';
import { content, contentCalls, type SyncReport } from '@/domain/cms/content';
import { pathsOf } from '@/domain/pages/page';
import { Labelled } from '@/ui/controls/controls';
import { ProgressLine } from '@/ui/controls/drop-zone';
import { pathTo } from '@/ui/feature';
import { RecordPicker } from '@/ui/inputs/picker';
import { Confirm, Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';

interface DialogProps {
  onClose: () => void;
  onByLink: () => void;
}

function CategoryChoice({ value, onChange }: { value?: string; onChange: (id?: string) => void }): ReactNode {
  return (
    <Labelled label="放进栏目" hint="不选则放进“公众号文章”栏目">
      <RecordPicker to={category.name} value={value ?? null} onChange={(id) => onChange(id ? String(id) : undefined)} />
    </Labelled>
  );
}

function LinkDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [url, setUrl] = useState('');
  const [categoryId, setCategoryId] = useState<string>();
  const navigate = useNavigate();

  async function takeIn(): Promise<void> {
    const options = { quiet: true, timeout: 0 };
    const { id, title, missedImages } = await request(contentCalls.importWechatArticle, { url, categoryId }, options);
    if (!id) throw new Error(`“${title}”以前已经导入或同步过，没有再添加`);
    toastSuccess(missedImages > 0 ? `已存为草稿。${missedImages} 张图片没能转存，留下了链接` : '已存为草稿');
    await navigate(pathTo(pathsOf(content).detail, id));
  }

  return (
    <Confirm title="按链接导入公众号文章" label="导入" action={takeIn} onClose={onClose}>
      <Text>文章会连同图片存为草稿。请只导入本机构的或已获授权的文章。</Text>
      <Labelled label="文章链接" required hint="在微信里打开文章，点右上角的“…”，再点“复制链接”">
        <Input
          value={url}
          inputMode="url"
          placeholder="https://mp.weixin.qq.com/s/…"
          onChange={({ target }) => setUrl(target.value)}
        />
      </Labelled>
      <CategoryChoice value={categoryId} onChange={setCategoryId} />
    </Confirm>
  );
}

function Outcome({ pages, onClose, onByLink }: DialogProps & { pages: SyncReport[] }): ReactNode {
  const sum = (name: 'added' | 'existing' | 'missedImages'): number =>
    pages.reduce((total, page) => total + page[name], 0);
  const footer = (
    <>
      <QuietButton onClick={onByLink}>按链接导入</QuietButton>
      <Button onClick={onClose}>知道了</Button>
    </>
  );
  return (
    <Modal title="同步完成" onClose={onClose} footer={footer}>
      {sum('added') > 0 ? (
        <Notice status="success">
          新增 {sum('added')} 篇草稿，{sum('existing')} 篇以前已同步过。
        </Notice>
      ) : (
        <Notice status="info">没有找到新的文章。群发给关注者的文章，微信可能不提供给同步，请按链接导入。</Notice>
      )}
      {sum('missedImages') > 0 && (
        <Notice status="warning">{sum('missedImages')} 张图片没能转存，正文里留下了它们的链接。</Notice>
      )}
      {pages
        .flatMap(({ failed }) => failed)
        .map(({ title, reason }) => (
          <Notice key={title} status="warning">
            “{title}”没有同步：{reason}
          </Notice>
        ))}
    </Modal>
  );
}

function SyncDialog({ onClose, onByLink }: DialogProps): ReactNode {
  const [categoryId, setCategoryId] = useState<string>();
  const [pages, setPages] = useState<SyncReport[]>([]);
  const last = pages.at(-1);

  /** A page at a time, to show progress. After a failure it carries on from where it stopped. */
  async function sync(): Promise<void> {
    for (let offset: number | null = last?.nextOffset ?? 0; offset !== null;) {
      const page: SyncReport = await request(
        contentCalls.syncWechatNews,
        { categoryId, offset },
        { quiet: true, timeout: 0 },
      );
      setPages((before) => [...before, page]);
      offset = page.nextOffset;
    }
  }

  if (last?.nextOffset === null) return <Outcome pages={pages} onClose={onClose} onByLink={onByLink} />;
  return (
    <Confirm title="同步公众号文章" label="开始同步" staysOpen action={sync} onClose={onClose}>
      <Text>
        公众号已发表的文章会连同图片存为草稿，同步过的不会重复。群发给关注者的文章微信可能不提供，可以按链接导入。
      </Text>
      <CategoryChoice value={categoryId} onChange={setCategoryId} />
      {last && <ProgressLine done={last.nextOffset / last.totalCount} />}
    </Confirm>
  );
}

export function WechatButtons(): ReactNode {
  const [dialog, setDialog] = useState<'sync' | 'link'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <QuietButton onClick={() => setDialog('sync')}>
        <RefreshCw />
        同步公众号
      </QuietButton>
      <QuietButton onClick={() => setDialog('link')}>
        <Link2 />
        按链接导入
      </QuietButton>
      {dialog === 'sync' && <SyncDialog onClose={close} onByLink={() => setDialog('link')} />}
      {dialog === 'link' && <LinkDialog onClose={close} />}
    </>
  );
}
