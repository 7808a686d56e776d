import { Badge, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { securityEvents, securityLog } from '@/domain/identity/security-log';
import type { Dto } from '@/domain/records/declaration';
import { ListPage } from '@/ui/list/list-page';

type Entry = Dto<typeof securityLog>;

const kindOf = ({ kind }: Entry): ReactNode => (
  <Badge colorPalette={kind === 'SignInFailed' ? 'red' : kind === 'SignIn' ? 'gray' : 'blue'}>
    {securityEvents[kind]}
  </Badge>
);

// An entry has no page of its own, so its text is shown whole.
const detailOf = ({ detail }: Entry): ReactNode => <Text whiteSpace="normal">{detail}</Text>;

export const SecurityLogPage = (): ReactNode => (
  <ListPage
    record={securityLog}
    paths={{}}
    description="谁在何时登录或登录失败，谁改动过账号、角色、密码和两步验证。记录不能修改或删除。"
    emptyTitle="还没有记录"
    columns={[
      'subject',
      'time',
      { id: 'kind', label: '事件', width: 100, cell: kindOf },
      { id: 'detail', label: '内容', width: 300, cell: detailOf },
      'actorName',
      'address',
    ]}
    filters={['time', 'kind']}
  />
);
