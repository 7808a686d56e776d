import { Text, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { callsOf } from '@/domain/records/calls';
import { titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { Confirm, DialogButton } from '../modal';
import { toastSuccess } from '../toaster';

interface DeleteButtonProps extends ButtonProps {
  record: Declaration;
  dto: Dto;
  /** Quieter, and named after its record, to stand among a row's buttons. */
  inRow?: boolean;
  onDeleted?: () => unknown;
}

export function DeleteButton({ record, dto, inRow, onDeleted, ...look }: DeleteButtonProps): ReactNode {
  async function remove(): Promise<void> {
    await request(callsOf(record).delete, { id: dto.id }, { quiet: true });
    toastSuccess('已删除');
    await onDeleted?.();
  }
  const dialog = (close: () => void): ReactNode => (
    <Confirm title={`删除“${titleOf(record, dto)}”`} label="删除" size="sm" danger action={remove} onClose={close}>
      <Text>删除后不能恢复。</Text>
    </Confirm>
  );
  const rowLook =
    inRow && ({ variant: 'ghost', bg: 'none', size: 'xs', 'aria-label': `删除${titleOf(record, dto)}` } as const);
  return (
    <DialogButton color="fg.error" {...rowLook} {...look} dialog={dialog}>
      删除
    </DialogButton>
  );
}
