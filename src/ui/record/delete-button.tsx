import { Text, type ButtonProps } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { callsOf } from '@/domain/records/calls';
import { titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { Confirm } from '../modal';
import { QuietButton } from '../page';
import { toastSuccess } from '../toaster';

interface DeleteButtonProps extends ButtonProps {
  record: Declaration;
  dto: Dto;
  onDeleted?: () => unknown;
}

export function DeleteButton({ record, dto, onDeleted, ...look }: DeleteButtonProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  async function remove(): Promise<void> {
    await request(callsOf(record).delete, { id: dto.id }, { quiet: true });
    toastSuccess('已删除');
    await onDeleted?.();
  }
  return (
    <>
      <QuietButton color="fg.error" {...look} onClick={() => setAsking(true)}>
        删除
      </QuietButton>
      {isAsking && (
        <Confirm
          title={`删除“${titleOf(record, dto)}”`}
          label="删除"
          size="sm"
          danger
          action={remove}
          onClose={() => setAsking(false)}
        >
          <Text>删除后不能恢复。</Text>
        </Confirm>
      )}
    </>
  );
}
