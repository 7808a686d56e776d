import { ButtonGroup, Flex, IconButton, Pagination, Spacer, Text } from '@chakra-ui/react';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Select } from '../controls/controls';
import { useIsMobile } from '../preferences';
import { PAGE_SIZES, type UrlState } from './use-list';

const TRANSLATIONS = {
  rootLabel: '分页',
  prevTriggerLabel: '上一页',
  nextTriggerLabel: '下一页',
  itemLabel: ({ page }: { page: number }) => `第 ${page} 页`,
};
const SIZES = Object.fromEntries(PAGE_SIZES.map((size) => [size, `每页 ${size} 条`]));

export function Pager({
  state: { page, pageSize, set },
  total,
  compact,
}: {
  state: UrlState;
  total: number;
  compact?: boolean;
}): ReactNode {
  const isCompact = useIsMobile() || compact;
  const lastPage = Math.max(Math.ceil(total / pageSize), 1);
  // The last page can empty under someone, as its rows are approved or deleted.
  useEffect(() => (page > lastPage ? set({ page: String(lastPage) }) : undefined));
  if (total === 0) return null;
  return (
    <Flex align="center" gap={3} px={4} py={3}>
      <Text color="fg.muted" whiteSpace="nowrap">
        共 {total.toLocaleString('zh-CN')} 条
      </Text>
      <Spacer />
      {!isCompact && (
        <Select
          aria-label="每页条数"
          width="32"
          choices={SIZES}
          value={String(pageSize)}
          onChange={(size) => set({ size })}
        />
      )}
      <Pagination.Root
        count={total}
        pageSize={pageSize}
        page={page}
        translations={TRANSLATIONS}
        onPageChange={(change) => set({ page: String(change.page) })}
      >
        <ButtonGroup variant="ghost" size="xs" colorPalette="gray" gap={1}>
          <Pagination.PrevTrigger asChild>
            <IconButton>
              <ChevronLeft />
            </IconButton>
          </Pagination.PrevTrigger>
          {isCompact ? (
            <Text whiteSpace="nowrap">
              {page} / {lastPage}
            </Text>
          ) : (
            <Pagination.Items
              render={({ value }) => (
                <IconButton
                  variant={value === page ? 'solid' : 'ghost'}
                  colorPalette={value === page ? 'brand' : 'gray'}
                  px={1}
                >
                  {value}
                </IconButton>
              )}
            />
          )}
          <Pagination.NextTrigger asChild>
            <IconButton>
              <ChevronRight />
            </IconButton>
          </Pagination.NextTrigger>
        </ButtonGroup>
      </Pagination.Root>
    </Flex>
  );
}
