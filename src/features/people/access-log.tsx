import { use, type ReactNode } from 'react';
import { accessLog } from '@/domain/records/access-log';
import { hostTypeOf, type Dto } from '@/domain/records/declaration';
import { pathTo, RecordViews } from '@/ui/feature';
import { ListPage } from '@/ui/list/list-page';
import { TextLink } from '@/ui/page';

type Entry = Dto<typeof accessLog>;

function Host({ entry: { hostType, hostId, hostLabel, hostCode } }: { entry: Entry }): ReactNode {
  const view = use(RecordViews).find(({ record }) => hostTypeOf(record) === hostType);
  const text = `${hostLabel} ${hostCode ?? ''}`;
  return view && hostId ? <TextLink to={pathTo(view.paths.detail, hostId)}>{text}</TextLink> : text;
}

const HOST = { id: 'host', label: '记录', width: 240, cell: (entry: Entry) => <Host entry={entry} /> };

export const AccessLogPage = (): ReactNode => (
  <ListPage
    record={accessLog}
    paths={{}}
    description="谁查看过完整的证件号或账号、打开过证件附件、导出或抹除过个人信息。记录不能修改或删除。"
    emptyTitle="还没有人查看过敏感信息"
    columns={['time', 'userName', 'kind', HOST, 'detail', 'unitName']}
    filters={['time', 'kind', 'hostLabel']}
  />
);
