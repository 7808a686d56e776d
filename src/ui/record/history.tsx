import { Box, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { callsOf, historyKinds } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { chinaTime } from '@/domain/values/dates';
import { DialogButton, Modal } from '../modal';
import { Empty, Loaded } from '../states';

interface HistoryProps {
  record: Declaration;
  id: RecordId;
}

function Entries({ record, id }: HistoryProps): ReactNode {
  const history = useQuery(query(callsOf(record).getHistory, { id }));
  return (
    <Loaded query={history}>
      {({ items }) => (
        <Stack as="ol" gap={4} pb={2}>
          {items.length === 0 && (
            <li>
              <Empty title="它由系统创建，还没有人修改过" />
            </li>
          )}
          {items.toReversed().map(({ kind, userName, time, changes }) => (
            <Box as="li" key={time + kind} overflowWrap="anywhere">
              <Text>
                <Span fontWeight="medium">{userName}</Span> {historyKinds[kind]}{' '}
                <Span color="fg.muted" fontSize="xs">
                  {chinaTime(time)}
                </Span>
              </Text>
              {changes.map(({ field, label, from, to }) => (
                <Text key={field} color="fg.muted" maxH={40} overflowY="auto">
                  {label}：{kind === 'Update' && `${from || '（空）'} → `}
                  <Span color="fg">{to || '（空）'}</Span>
                </Text>
              ))}
            </Box>
          ))}
        </Stack>
      )}
    </Loaded>
  );
}

export function HistoryButton(props: HistoryProps): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Modal title="修改历史" size="lg" onClose={close}>
      <Entries {...props} />
    </Modal>
  );
  return (
    <DialogButton main variant="ghost" colorPalette="gray" size="xs" dialog={dialog}>
      <History />
      修改历史
    </DialogButton>
  );
}
