import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { auditCallsOf } from '@/domain/approval/calls';
import { logKinds } from '@/domain/terms/approval';
import { backTargets } from '@/machines/approval/checks';
import { Check, Labelled, Select } from '../controls/controls';
import { Loading, Notice, RefusalNotice } from '../states';
import { DecisionDialog, QUIET, type DecisionProps, type Said } from './decision-dialog';
import { AddSigner, CopyTo, HandOver, Reassign, Transfer, Urge } from './people-dialogs';
import { Trail } from './trail';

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
      takesFiles
      send={(said) => decide(props, 'Pass', said)}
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
      takesFiles
      send={(said) => decide(props, 'Reject', said)}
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
      takesFiles
      send={(said) => decide(props, 'Back', { ...said, ...where })}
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
  const send = ({ opinion }: Said): Promise<unknown> =>
    isAgain
      ? request(calls.audit, { id, action: 'Continue', opinion }, QUIET)
      : request(calls.startAudit, { id }, QUIET);
  return (
    <DecisionDialog
      {...props}
      verb={isAgain ? logKinds.Continue : logKinds.StartAudit}
      opinion={isAgain ? 'optional' : undefined}
      disabled={!route}
      isForOne={!isAgain}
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
      send={({ opinion }) => request(auditCallsOf(props.record).withdraw, { id: props.dto.id, opinion }, QUIET)}
    >
      <Text color="fg.muted">撤回后它会变回草稿，可以修改后再提交。</Text>
    </DecisionDialog>
  );
}

function Void(props: DecisionProps): ReactNode {
  const [wholeBatch, setWholeBatch] = useState(false);
  const { batchSize } = props.status;
  return (
    <DecisionDialog
      {...props}
      verb={logKinds.Void}
      opinion="required"
      danger
      isForOne={!wholeBatch}
      send={({ opinion }) => request(auditCallsOf(props.record).void, { id: props.dto.id, opinion, wholeBatch }, QUIET)}
    >
      <Text color="fg.muted">作废后它不再算作已通过，记录和审批过程仍会保留。作废不能撤销。</Text>
      {batchSize > 1 && (
        <Check checked={wholeBatch} onChange={setWholeBatch}>
          作废同一批的全部 {batchSize} 条
        </Check>
      )}
    </DecisionDialog>
  );
}

/** The dialog of each command that needs one. */
export const decisionDialogs = {
  Pass,
  Reject,
  Back,
  StartAudit: Submit,
  Continue: Submit,
  Withdraw,
  Void,
  Reassign,
  HandOver,
  Transfer,
  AddSigner,
  Urge,
  CopyTo,
};
