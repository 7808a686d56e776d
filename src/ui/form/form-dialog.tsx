import { Button } from '@chakra-ui/react';
import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Dto } from '@/domain/records/declaration';
import { UPLOADING } from '../controls/attachments';
import { Modal } from '../modal';
import { QuietButton } from '../page';
import { toastSuccess } from '../toaster';
import { FormProblems } from './inputs';
import { RecordFormContext, useRecordForm, type FormOptions } from './use-record-form';

interface FormDialogProps extends Pick<FormOptions, 'record' | 'dto' | 'preset'> {
  title: string;
  onClose: (saved?: Dto) => void;
  children: ReactNode;
}

/** For a record with only a few fields. */
export function FormDialog({ title, onClose, children, ...options }: FormDialogProps): ReactNode {
  const state = useRecordForm({
    ...options,
    onSaved(saved) {
      toastSuccess('已保存');
      onClose(saved);
    },
  });
  const isUploading = useIsMutating({ mutationKey: UPLOADING }) > 0;
  const footer = (
    <>
      <QuietButton onClick={() => onClose()}>取消</QuietButton>
      <Button type="submit" loading={state.isSaving} disabled={isUploading}>
        保存
      </Button>
    </>
  );
  return (
    <Modal title={title} size="lg" footer={footer} onClose={() => onClose()} onSubmit={() => state.save('final')}>
      <RecordFormContext value={state}>
        {children}
        <FormProblems />
      </RecordFormContext>
    </Modal>
  );
}
