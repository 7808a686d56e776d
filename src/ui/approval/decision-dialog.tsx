import { Button, Textarea } from '@chakra-ui/react';
import { useIsMutating } from '@tanstack/react-query';
import { Paperclip } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { refreshService } from '@/api/queries';
import type { AuditStatusReply } from '@/domain/approval/calls';
import type { AttachmentInfo } from '@/domain/files/attachments';
import { titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { AttachmentsInput, UPLOADING } from '../controls/attachments';
import { Labelled } from '../controls/controls';
import { useKeptText } from '../kept-typing';
import { Confirm } from '../modal';
import { toastSuccess } from '../toaster';
import { SavedOpinions } from './saved-opinions';

export interface DecisionProps {
  record: Declaration;
  dto: Dto;
  /** As it was when the dialog opened, so that a decision goes to the task that the person was looking at. */
  status: AuditStatusReply;
  onClose: () => void;
  onDone?: () => void;
}

export interface Said {
  opinion: string;
  attachmentIds: string[];
}

interface DecisionDialogProps extends DecisionProps {
  verb: string;
  /** Left out, there is no box for an opinion. */
  opinion?: 'optional' | 'required';
  /** A reviewer's decision, which has saved opinions and may carry files. */
  takesFiles?: boolean;
  /** It acts on this record alone, even in a batch. */
  isForOne?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** Checks the inputs among its children. */
  isReady?: () => boolean;
  send: (said: Said) => Promise<unknown>;
  children?: ReactNode;
}

/** The dialog shows a refusal itself, and waits for as long as a large batch may take. */
export const QUIET = { quiet: true, timeout: 0 };

export function DecisionDialog({
  record,
  dto,
  verb,
  opinion: wanted,
  takesFiles,
  isForOne,
  status: { batchSize },
  send,
  onClose,
  onDone,
  children,
  ...look
}: DecisionDialogProps): ReactNode {
  const [opinion, setOpinion, forget] = useKeptText(`${record.service} ${dto.id} ${verb}`);
  const [files, setFiles] = useState<AttachmentInfo[]>();
  const [wasSent, setWasSent] = useState(false);
  const isUploading = useIsMutating({ mutationKey: UPLOADING }) > 0;
  const lacksReason = wanted === 'required' && opinion.trim() === '';

  async function act(): Promise<void> {
    await send({ opinion, attachmentIds: (files ?? []).map(({ id }) => id) });
    forget();
    toastSuccess(`已${verb}`);
    onDone?.();
    await refreshService(record.service);
  }

  function isReady(): boolean {
    setWasSent(true);
    return look.isReady?.() !== false && !lacksReason;
  }

  return (
    <Confirm
      title={`${verb}：${titleOf(record, dto)}${batchSize > 1 && !isForOne ? ` 等 ${batchSize} 条` : ''}`}
      label={verb}
      danger={look.danger}
      disabled={look.disabled || isUploading}
      isReady={isReady}
      action={act}
      onClose={() => (forget(), onClose())}
    >
      {children}
      {wanted && (
        <Labelled
          label={wanted === 'required' ? '原因' : '意见（可不填）'}
          required={wanted === 'required'}
          error={wasSent && lacksReason ? `请填写${verb}的原因` : undefined}
        >
          <Textarea
            data-autofocus
            rows={3}
            maxLength={2000}
            value={opinion}
            onChange={({ target }) => setOpinion(target.value)}
            onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
              key === 'Enter' && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
            }
          />
        </Labelled>
      )}
      {takesFiles && (
        <SavedOpinions
          typed={opinion}
          isAgainst={wanted === 'required'}
          onPick={(phrase) => setOpinion(opinion.trim() ? `${opinion.trim()}；${phrase}` : phrase)}
        />
      )}
      {takesFiles && !files && (
        <Button variant="plain" size="xs" alignSelf="start" px={0} onClick={() => setFiles([])}>
          <Paperclip /> 附上文件
        </Button>
      )}
      {files && (
        <AttachmentsInput
          files={files}
          canRemove={() => true}
          onRemove={(file) => setFiles(files.filter((other) => other !== file))}
          onAdd={(added) => setFiles((before = []) => [...before, ...added])}
        />
      )}
    </Confirm>
  );
}
