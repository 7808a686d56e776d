import { Button } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { CircleCheck, QrCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { boardCalls } from '@/domain/activities/board';
import { activityPages } from '@/domain/activities/pages';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty, RefusalNotice } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

/** Where the QR code leads. */
export function CheckIn(): ReactNode {
  const code = useSearchParams()[0].get('code') ?? '';
  const { fullName } = useViewer().user;
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () => request(boardCalls.checkIn, { code }, { quiet: true }),
  });
  return (
    <Page narrow>
      <Panel>
        {data ? (
          <Empty icon={CircleCheck} title="签到成功" hint={`欢迎参加“${data.title}”。`}>
            <LinkButton quiet to={activityPages.board.url}>
              查看我的活动
            </LinkButton>
          </Empty>
        ) : (
          <Empty icon={QrCode} title={`${fullName}，您到现场了吗？`}>
            <Button size="xl" px={12} loading={isPending} onClick={() => mutate()}>
              签到
            </Button>
          </Empty>
        )}
        <RefusalNotice error={error} />
      </Panel>
    </Page>
  );
}
