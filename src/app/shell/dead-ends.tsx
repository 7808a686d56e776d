import { Button } from '@chakra-ui/react';
import { CloudOff, Compass, Lock } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useRouteError } from 'react-router-dom';
import { ChunkLoadError } from '@/api/chunks';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty } from '@/ui/states';

const RELOADED_AT = 'shanlu.reloadedAt';

const GoHome = (): ReactNode => <LinkButton to="/">返回首页</LinkButton>;

export function NotFound(): ReactNode {
  return (
    <Page narrow>
      <Panel>
        <Empty icon={Compass} title="这个地址没有对应的页面" hint="链接可能有误，或页面已经移走。">
          <GoHome />
        </Empty>
      </Panel>
    </Page>
  );
}

export function Forbidden(): ReactNode {
  return (
    <Page narrow>
      <Panel>
        <Empty icon={Lock} title="您没有打开这个页面的权限" hint="如果工作需要，请联系管理员。">
          <GoHome />
        </Empty>
      </Panel>
    </Page>
  );
}

/** After an upgrade the old files are gone and a reload fetches the new ones. It is tried once, so it cannot loop. */
function reloadOnce(): void {
  if (!navigator.onLine || Date.now() - Number(sessionStorage.getItem(RELOADED_AT)) < 60_000) return;
  sessionStorage.setItem(RELOADED_AT, String(Date.now()));
  location.reload();
}

export function Crashed(): ReactNode {
  const isChunk = useRouteError() instanceof ChunkLoadError;
  useEffect(() => (isChunk ? reloadOnce() : undefined), [isChunk]);
  return (
    <Page narrow title={isChunk ? '页面加载失败' : '页面出错了'}>
      <Panel>
        <Empty
          icon={CloudOff}
          title={isChunk ? '网络不通，或系统刚刚更新' : '已保存的内容不受影响'}
          hint="重新加载通常就能恢复。"
        >
          <Button onClick={() => location.reload()}>重新加载</Button>
        </Empty>
      </Panel>
    </Page>
  );
}
