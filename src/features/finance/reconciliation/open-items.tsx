import { Badge, Box, Button, Flex, Text } from '@chakra-ui/react';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { donation } from '@/domain/finance/donation';
import { reconciliationCalls, type OpenItem, type OpenQuery } from '@/domain/finance/reconciliation';
import { formatYuan } from '@/domain/values/money';
import { MAX_SELECTION } from '@/domain/wire/params';
import { Check, Select } from '@/ui/controls/controls';
import { SearchInput } from '@/ui/inputs/search-input';
import { Pager } from '@/ui/list/pager';
import { SelectAll } from '@/ui/list/select-all';
import type { UrlState } from '@/ui/list/use-list';
import { Panel } from '@/ui/page';
import { RecordLink } from '@/ui/record/linked';
import { Empty, Loaded } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { ItemFacts, WITH_THE_BOOKS } from './parts';

const TITLES = { Statement: '对账单有，账面没有', Books: '账面有，对账单没有' };

export interface Choosing {
  chosen: OpenItem[];
  /** `isUnseen` where they were taken by the filter, and not ticked on a page. */
  onChange: (chosen: OpenItem[], isUnseen?: boolean) => void;
}

interface OpenItemsProps extends Pick<OpenQuery, 'accountId' | 'date' | 'side'> {
  state: UrlState;
  /** Left out, the person may only look. */
  choosing?: Choosing;
  actions?: ReactNode;
}

function Note({ item, onConfirm }: { item: OpenItem; onConfirm?: () => void }): ReactNode {
  const { clearsLater, draft, suggestion } = item;
  if (clearsLater) return <Badge colorPalette="gray">已匹配，在对账日期之后结清</Badge>;
  if (!draft && !suggestion) return null;
  return (
    <Flex
      align="center"
      wrap="wrap"
      columnGap={2}
      mt={1}
      px={2}
      minH={8}
      rounded="l2"
      bg="bg.subtle"
      fontSize="xs"
      css={{ '& a': { textDecoration: 'underline' } }}
    >
      {draft && (
        <Text>
          已生成捐赠{' '}
          <RecordLink service={donation.service} id={draft.id}>
            {draft.code}
          </RecordLink>
          ，通过审批后自动匹配
        </Text>
      )}
      {suggestion && (
        <Text flex={1}>
          可能是{' '}
          <RecordLink service={suggestion.service ?? ''} id={suggestion.recordId ?? ''}>
            {suggestion.code}
          </RecordLink>{' '}
          {suggestion.date} {suggestion.counterparty}
          {suggestion.hasOtherName && '（名称不同）'}
        </Text>
      )}
      {suggestion && onConfirm && (
        <Button variant="ghost" size="2xs" onClick={onConfirm}>
          就是这笔
        </Button>
      )}
    </Flex>
  );
}

/** What one side has and the other has not. */
export function OpenItems({ state, choosing, actions, ...which }: OpenItemsProps): ReactNode {
  const { params, set, page, pageSize } = state;
  const { keyword = '', direction = '' } = params;
  const filters = { keyword, direction: (direction || undefined) as OpenQuery['direction'] };
  const paging = { skipCount: (page - 1) * pageSize, maxResultCount: pageSize };
  const found = useQuery({
    ...query(reconciliationCalls.getOpenItems, { ...which, ...filters, ...paging }, WITH_THE_BOOKS),
    placeholderData: keepPreviousData,
  });
  const confirm = useMutation({
    mutationFn: ({ id, suggestion }: OpenItem) =>
      request(reconciliationCalls.match, {
        accountId: which.accountId,
        lineIds: [id],
        recordIds: [suggestion?.id ?? ''],
      }),
    onSuccess: () => toastSuccess('已匹配'),
  });
  const title = TITLES[which.side];
  const chosenIds = new Set(choosing?.chosen.map(({ id }) => id));
  const isChosen = ({ id }: OpenItem): boolean => chosenIds.has(id);
  const choose = (items: OpenItem[], isOn: boolean, isUnseen = false): void => {
    const ids = new Set(items.map(({ id }) => id));
    const others = choosing?.chosen.filter(({ id }) => !ids.has(id)) ?? [];
    choosing?.onChange(isOn ? [...others, ...items] : others, isUnseen);
  };
  // Which filter was last taken whole. Unlike a list's, this selection lasts across searches, to gather one match.
  const [taken, setTaken] = useState<{ search: string; count: number }>();
  const search = JSON.stringify([which.date, filters]);
  async function chooseAll(): Promise<void> {
    const { items } = await request(reconciliationCalls.getOpenItems, {
      ...which,
      ...filters,
      maxResultCount: MAX_SELECTION,
    });
    const free = items.filter(({ clearsLater }) => !clearsLater);
    choose(free, true, true);
    setTaken({ search, count: free.length });
  }
  const isWhole = taken?.search === search && chosenIds.size >= taken.count;

  return (
    <Panel
      title={title}
      aria-label={title}
      id={which.side}
      scrollMarginTop={20}
      actions={actions}
      pb={{ base: 1, md: 1 }}
    >
      <Loaded query={found}>
        {({ items, totalCount }) => {
          const free = items.filter(({ clearsLater }) => !clearsLater);
          return (
            <>
              <Flex gap={2} pb={3} align="center">
                {choosing && (
                  <Check
                    name="选择本页全部"
                    disabled={free.length === 0}
                    checked={free.length > 0 && free.every(isChosen)}
                    onChange={(isOn) => choose(free, isOn)}
                  />
                )}
                <SearchInput
                  aria-label="查找"
                  placeholder="名称、金额或日期"
                  flex={1}
                  minW={0}
                  value={keyword}
                  onSearch={(text) => set({ keyword: text })}
                />
                <Select
                  aria-label="收支"
                  width="28"
                  blank="收和支"
                  choices={{ In: '只看收入', Out: '只看支出' }}
                  value={direction}
                  onChange={(chosen) => set({ direction: chosen })}
                />
              </Flex>
              {totalCount > items.length && free.some(isChosen) && !isWhole && !found.isPlaceholderData && (
                <Flex justify="center" align="center" minH={9} bg="bg.subtle">
                  <SelectAll size="xs" total={totalCount} unit="笔" select={chooseAll} />
                </Flex>
              )}
              {totalCount === 0 && (
                <Empty icon={CircleCheck} title={keyword || direction ? '没有符合条件的' : '没有未达账项'} />
              )}
              <Box as="ul">
                {items.map((item) => (
                  <Flex
                    as="li"
                    key={item.id}
                    gap={2}
                    align="start"
                    py={2}
                    borderTopWidth={1}
                    borderColor="border.muted"
                  >
                    {choosing && (
                      <Check
                        name={`选择 ${item.date} ${item.counterparty ?? ''} ${formatYuan(item.money)}`}
                        disabled={item.clearsLater}
                        checked={isChosen(item)}
                        onChange={(isOn) => choose([item], isOn)}
                      />
                    )}
                    <Box flex={1} minW={0}>
                      <ItemFacts item={item} />
                      <Note
                        item={item}
                        onConfirm={
                          choosing &&
                          (() => {
                            choose([item], false);
                            confirm.mutate(item);
                          })
                        }
                      />
                    </Box>
                  </Flex>
                ))}
              </Box>
              <Box mx={-4}>
                <Pager state={state} total={totalCount} compact />
              </Box>
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
