import { Text, Textarea } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query, refreshService } from '@/api/queries';
import { auditCallsOf, type AuditStatusReply } from '@/domain/approval/calls';
import { logKinds } from '@/domain/approval/enums';
import { titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { backTargets } from '@/machines/approval/checks';
import { Check, Labelled, Select } from '../inputs/controls';
import { RecordPicker } from '../inputs/picker';
import { Confirm } from '../modal';
import { Loading, Notice, RefusalNotice } from '../states';
import { toastSuccess } from '../toaster';
import { Trail } from './trail';

export interface DecisionProps {
  record: Declaration;
  dto: Dto;
  /** As it was when the dialog opened, so that a decision goes to the task that the person was looking at. */
  status: AuditStatusReply;
  onClose: () => void;
  onDone?: () => void;
}

interface DecisionDialogProps extends DecisionProps {
  verb: string;
  /** Left out, there is no box for an opinion. */
  opinion?: 'optional' | 'required';
  danger?: boolean;
  disabled?: boolean;
  send: (opinion: string) => Promise<unknown>;
  children?: ReactNode;
}

const QUIET = { quiet: true };

function DecisionDialog({
  record,
  dto,
  verb,
  opinion: wanted,
  send,
  onClose,
  onDone,
  children,
  ...look
}: DecisionDialogProps): ReactNode {
  const [opinion, setOpinion] = useState('');
  const [wasSent, setWasSent] = useState(false);
  const lacksReason = wanted === 'required' && opinion.trim() === '';
  async function act(): Promise<void> {
    await send(opinion);
    toastSuccess(`已${verb}`);
    onDone?.();
    await refreshService(record.service);
  }
  function isReady(): boolean {
    setWasSent(true);
    return !lacksReason;
  }
  return (
    <Confirm
      title={`${verb}：${titleOf(record, dto)}`}
      label={verb}
      danger={look.danger}
      disabled={look.disabled}
      isReady={isReady}
      action={act}
      onClose={onClose}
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
    </Confirm>
  );
}

function decide(
  { record, dto, status }: DecisionProps,
  action: 'Pass' | 'Reject' | 'Back',
  more: object,
): Promise<unknown> {
  return request(
    auditCallsOf(record).audit,
    { id: dto.id, action, taskId: status.taskId ?? undefined, ...more },
    QUIET,
  );
}

function Pass(props: DecisionProps): ReactNode {
  return (
    <DecisionDialog
      {...props}
      verb={logKinds.Pass}
      opinion="optional"
      send={(opinion) => decide(props, 'Pass', { opinion })}
    />
  );
}

function Reject(props: DecisionProps): ReactNode {
  return (
    <DecisionDialog
      {...props}
      verb={logKinds.Reject}
      opinion="required"
      danger
      send={(opinion) => decide(props, 'Reject', { opinion })}
    >
      <Text color="fg.muted">拒绝后这次审批就结束了。如果只是需要修改，请用“退回”。</Text>
    </DecisionDialog>
  );
}

function Back(props: DecisionProps): ReactNode {
  const { run, applicantName } = props.status;
  const [target, setTarget] = useState('');
  const [allowResume, setAllowResume] = useState(false);
  const where = target === '' ? { allowResume } : { backToNode: Number(target) };
  return (
    <DecisionDialog
      {...props}
      verb={logKinds.Back}
      opinion="required"
      send={(opinion) => decide(props, 'Back', { opinion, ...where })}
    >
      <Labelled label="退回给">
        <Select
          blank={`申请人 ${applicantName}`}
          choices={Object.fromEntries(backTargets(run).map(({ index, desc }) => [index, desc]))}
          value={target}
          onChange={setTarget}
        />
      </Labelled>
      {target === '' && backTargets(run).length > 0 && (
        <Check checked={allowResume} onChange={setAllowResume}>
          直达：如果只改了备注或补了附件，直接回到本节点
        </Check>
      )}
    </DecisionDialog>
  );
}

/** Shows who will review before anything is sent. */
function Submit(props: DecisionProps): ReactNode {
  const {
    record,
    dto: { id },
    status,
  } = props;
  const calls = auditCallsOf(record);
  const { data: route, error } = useQuery({ ...query(calls.createAuditQuery, { id }, QUIET), ...ONCE });
  const isAgain = status.auditPhase === 'Returned';
  const send = (opinion: string): Promise<unknown> =>
    isAgain
      ? request(calls.audit, { id, action: 'Continue', opinion }, QUIET)
      : request(calls.startAudit, { id }, QUIET);
  return (
    <DecisionDialog
      {...props}
      verb={isAgain ? logKinds.Continue : logKinds.StartAudit}
      opinion={isAgain ? 'optional' : undefined}
      disabled={!route}
      send={send}
    >
      {route?.warnings.map((warning) => (
        <Notice key={warning} status="warning">
          {warning}
        </Notice>
      ))}
      {route && <Text color="fg.muted">将按“{route.flowDesc}”送审：</Text>}
      {route ? <Trail label="审批人" steps={route.nodes} /> : !error && <Loading />}
      <RefusalNotice error={error} />
    </DecisionDialog>
  );
}

function Withdraw(props: DecisionProps): ReactNode {
  return (
    <DecisionDialog
      {...props}
      verb={logKinds.Withdraw}
      opinion="optional"
      send={(opinion) => request(auditCallsOf(props.record).withdraw, { id: props.dto.id, opinion }, QUIET)}
    >
      <Text color="fg.muted">撤回后它会变回草稿，可以修改后再提交。</Text>
    </DecisionDialog>
  );
}

function Void(props: DecisionProps): ReactNode {
  return (
    <DecisionDialog
      {...props}
      verb={logKinds.Void}
      opinion="required"
      danger
      send={(opinion) => request(auditCallsOf(props.record).void, { id: props.dto.id, opinion }, QUIET)}
    >
      <Text color="fg.muted">作废后它不再算作已通过，记录和审批过程仍会保留。作废不能撤销。</Text>
    </DecisionDialog>
  );
}

function Reassign(props: DecisionProps): ReactNode {
  const waiting = props.status.nodes.flatMap(({ people }) => people.filter(({ state }) => state === 'Open'));
  const [taskId, setTaskId] = useState((waiting.find(({ eligible }) => !eligible) ?? waiting[0])?.taskId ?? undefined);
  const [userId, setUserId] = useState<RecordId | null>(null);
  const send = (opinion: string): Promise<unknown> =>
    request(auditCallsOf(props.record).reassign, { id: props.dto.id, userId: Number(userId), taskId, opinion }, QUIET);
  return (
    <DecisionDialog {...props} verb="改派" opinion="optional" disabled={userId === null} send={send}>
      {taskId && (
        <Labelled label="原审批人">
          <Select
            choices={Object.fromEntries(waiting.map((person) => [person.taskId, person.name]))}
            value={taskId}
            onChange={setTaskId}
          />
        </Labelled>
      )}
      <Labelled label="改派给" required>
        <RecordPicker to="user" value={userId} onChange={setUserId} />
      </Labelled>
    </DecisionDialog>
  );
}

/** The dialog of each command that needs one. */
export const decisionDialogs = { Pass, Reject, Back, StartAudit: Submit, Continue: Submit, Withdraw, Void, Reassign };
