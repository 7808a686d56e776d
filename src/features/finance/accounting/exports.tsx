import { Badge, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { download, request } from '@/api/client';
import { query } from '@/api/queries';
import {
  accountingSoftware,
  exportFields,
  mappingFields,
  voucherExportCalls as calls,
  type SubjectMapping,
  type VoucherExport,
} from '@/domain/finance/voucher-export';
import { addDays, chinaTime, monthLabel } from '@/domain/values/dates';
import type { InputOf } from '@/domain/wire/call';
import { CommandDialog } from '@/ui/form/command-dialog';
import { SettingsPanel } from '@/ui/form/settings-panel';
import { LoadedTable, type PlainColumn } from '@/ui/list/plain-table';
import { Confirm, DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { useToday } from '@/ui/today';

function MapButton({ id, label, code, name }: SubjectMapping): ReactNode {
  const send = (values: object): Promise<unknown> =>
    request(calls.map, { ...(values as InputOf<typeof calls.map>), id }, { quiet: true });
  return (
    <DialogButton
      size="xs"
      aria-label={`修改 ${label}`}
      dialog={(close) => (
        <CommandDialog title={label} fields={mappingFields} start={{ code, name }} send={send} onClose={close} />
      )}
    >
      修改
    </DialogButton>
  );
}

const MAPPED: PlainColumn<SubjectMapping>[] = [
  { label: '善录的科目', cell: ({ label }) => label },
  {
    label: '账套里的科目',
    cell: ({ code, name }) => (code ? `${code} ${name}` : <Badge colorPalette="orange">请指定</Badge>),
  },
  { label: '操作', alignEnd: true, cell: (row) => <MapButton {...row} /> },
];

const AgainButton = ({ id }: VoucherExport): ReactNode => (
  <DialogButton
    size="xs"
    dialog={(close) => (
      <Confirm title="再下载一次" label="下载" action={() => download(calls.download, { id })} onClose={close}>
        <Text>这些凭证导出过了。只有上次没有导入成功时才再导入，否则账套里会有两份。文件按现在的科目对照生成。</Text>
      </Confirm>
    )}
  >
    再下载
  </DialogButton>
);

const SENT: PlainColumn<VoucherExport>[] = [
  { label: '月份', cell: ({ month }) => monthLabel(month) },
  { label: '凭证号', cell: ({ firstNo, lastNo }) => `${firstNo} 至 ${lastNo}` },
  { label: '经手', cell: ({ userName, time }) => `${userName} ${chinaTime(time).slice(0, 16)}` },
  { label: '文件', alignEnd: true, cell: (row) => <AgainButton {...row} /> },
];

async function exportMonth(values: object): Promise<void> {
  const { id } = await request(calls.create, values as InputOf<typeof calls.create>, { quiet: true, timeout: 0 });
  await download(calls.download, { id });
}

export function VoucherExports(): ReactNode {
  const month = addDays(`${useToday().slice(0, 7)}-01`, -1).slice(0, 7);
  const mappings = useQuery(query(calls.getMappings, {}, { alsoOn: [accountingSoftware.service] }));
  const sent = useQuery(query(calls.getAll, {}));
  const exporting = (
    <DialogButton
      main
      size="sm"
      disabled={!mappings.data?.items.length}
      dialog={(close) => (
        <CommandDialog
          title="导出凭证"
          label="导出"
          note="只导出这个月还没有导出过的凭证，须先结账。期初余额和年末结转请在账套里另做。"
          fields={exportFields}
          start={{ month }}
          send={exportMonth}
          onClose={close}
        />
      )}
    >
      导出凭证
    </DialogButton>
  );
  return (
    <>
      <SettingsPanel group={accountingSoftware} />
      <Panel title="导出记录" actions={exporting}>
        <LoadedTable
          label="导出记录"
          query={sent}
          columns={SENT}
          empty="还没有导出过。这些格式没有在真实的软件上试过，请先导入测试账套。"
        />
      </Panel>
      <Panel title="科目对照">
        <LoadedTable
          label="科目对照"
          query={mappings}
          columns={MAPPED}
          empty="选好财务软件、有了凭证之后，这里列出用到的科目。"
        />
      </Panel>
    </>
  );
}
