import { Text, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { MAX_SELECTION } from '@/domain/wire/params';
import { RequestButton } from '../commands';

interface SelectAllProps extends Pick<ButtonProps, 'size' | 'children'> {
  total: number;
  unit?: string;
  most?: number;
  select: () => Promise<void>;
}

/** Offers every row that a filter matches, or says why not. It never takes some and calls them all. */
export function SelectAll({
  total,
  unit = '条',
  most = MAX_SELECTION,
  select,
  size,
  children,
}: SelectAllProps): ReactNode {
  if (total > most)
    return (
      <Text color="fg.muted" fontSize="xs">
        筛选到 {most} {unit}以内才能全选
      </Text>
    );
  return (
    <RequestButton main variant="ghost" px={2} size={size} request={select}>
      {children ?? `选择全部 ${total} ${unit}`}
    </RequestButton>
  );
}
