import { Button, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { request, urlOf } from '@/api/client';
import { query } from '@/api/queries';
import { agreement } from '@/domain/finance/agreement';
import { donor } from '@/domain/finance/donor';
import { donorCalls, type ReportSubject } from '@/domain/finance/donor-calls';
import { pathsOf } from '@/domain/pages/page';
import { chinaDate } from '@/domain/values/dates';
import { RequestButton } from '@/ui/commands';
import { Labelled, Select } from '@/ui/controls/controls';
import { CopyField } from '@/ui/controls/copy-field';
import { pathTo } from '@/ui/feature';
import { LoadedTable } from '@/ui/list/plain-table';
import { DialogButton, Modal } from '@/ui/modal';
import { Printable } from '@/ui/printable';
import { Loaded, RefusalNotice } from '@/ui/states';
import { readId } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { Report } from './use-report';

const LIFETIMES = { 7: '7 天', 30: '30 天', 90: '90 天', 365: '一年' };

function ShareDialog({ subject, onClose }: { subject: ReportSubject; onClose: () => void }): ReactNode {
  const [days, setDays] = useState('30');
  const links = useQuery(query(donorCalls.getReportLinks, subject));
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: () => request(donorCalls.shareReport, { ...subject, days: Number(days) }, { quiet: true }),
  });
  return (
    <Modal
      title="分享链接"
      size="lg"
      onClose={onClose}
      footer={
        <Button loading={isPending} onClick={() => mutate()}>
          生成链接
        </Button>
      }
    >
      <Text>拿到链接的人不用登录，就能看到这份报告的最新内容。</Text>
      <Labelled label="有效期" maxW={40}>
        <Select choices={LIFETIMES} value={days} onChange={setDays} />
      </Labelled>
      {data && <CopyField label="新的链接" text={data.url} hint="只显示这一次，请现在复制。" />}
      <RefusalNotice error={error} />
      <LoadedTable
        label="有效的链接"
        query={links}
        empty="还没有有效的链接。"
        columns={[
          { label: '生成', cell: ({ userName, time }) => `${userName} ${chinaDate(time)}` },
          { label: '有效至', cell: ({ lastDate }) => lastDate },
          {
            label: '操作',
            alignEnd: true,
            cell: ({ id }) => (
              <RequestButton size="xs" request={() => request(donorCalls.revokeReportLink, { linkId: id })}>
                撤销
              </RequestButton>
            ),
          },
        ]}
      />
    </Modal>
  );
}

export function UseReportPage(): ReactNode {
  const subject = {
    id: String(readId(donor, useParams().id)),
    agreementId: useSearchParams()[0].get('agreementId') ?? undefined,
  };
  const found = useQuery(query(donorCalls.getUseReport, subject, { quiet: true }));
  const share = useMay(donor)('Send') && (
    <DialogButton dialog={(close) => <ShareDialog subject={subject} onClose={close} />}>分享链接</DialogButton>
  );
  return (
    <Printable
      back={pathTo(pathsOf(subject.agreementId ? agreement : donor).detail, subject.agreementId ?? subject.id)}
      tools={share}
    >
      <Loaded query={found}>
        {(report) => (
          <Report report={report} photoUrl={(photoId) => urlOf(donorCalls.getReportPhoto, { ...subject, photoId })} />
        )}
      </Loaded>
    </Printable>
  );
}
