import { Button, Text } from '@chakra-ui/react';
import { RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { category } from '@/domain/cms/category';
import { contentCalls, type SyncReport } from '@/domain/cms/content';
import { Labelled } from '@/ui/inputs/controls';
import { ProgressLine } from '@/ui/inputs/drop-zone';
import { RecordPicker } from '@/ui/inputs/picker';
import { Confirm, Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';

function Outcome({ pages, onClose }: { pages: SyncReport[]; onClose: () => void }): ReactNode {
  const sum = (name: 'added' | 'existing' | 'missedImages'): number =>
    pages.reduce((total, page) => total + page[name], 0);
  return (
    <Modal title="同步完成" onClose={onClose} footer={<Button onClick={onClose}>知道了</Button>}>
      <Notice status="success">
        新增 {sum('added')} 篇草稿，{sum('existing')} 篇以前已同步过。
      </Notice>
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

function SyncDialog({ onClose }: { onClose: () => void }): ReactNode {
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

  if (last?.nextOffset === null) return <Outcome pages={pages} onClose={onClose} />;
  return (
    <Confirm title="同步公众号文章" label="开始同步" staysOpen action={sync} onClose={onClose}>
      <Text>
        公众号已发表的文章会连同图片存为草稿，同步过的不会重复。群发给关注者的文章微信可能不提供，可以复制后粘贴进编辑器。
      </Text>
      <Labelled label="放进栏目" hint="不选则放进“公众号文章”栏目">
        <RecordPicker
          to={category.name}
          value={categoryId ?? null}
          onChange={(id) => setCategoryId(id ? String(id) : undefined)}
        />
      </Labelled>
      {last && <ProgressLine done={last.nextOffset / last.totalCount} />}
    </Confirm>
  );
}

export function WechatSyncButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <QuietButton onClick={() => setOpen(true)}>
        <RefreshCw />
        同步公众号
      </QuietButton>
      {isOpen && <SyncDialog onClose={() => setOpen(false)} />}
    </>
  );
}
