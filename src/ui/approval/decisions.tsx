import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { auditCallsOf } from '@/domain/approval/calls';
import { logKinds } from '@/domain/terms/approval';
import { backTargets } from '@/machines/approval/checks';
import { Check, Labelled, Select } from '../controls/controls';
import { lazily } from '../feature';
import { Loading, Notices, RefusalNotice } from '../states';
import { DecisionDialog, QUIET, type DecisionProps, type Said } from './decision-dialog';
import { useOverrunReason } from './overrun';
import { Trail } from './trail';

const people = () => import('./people-dialogs');

type DecideProps = DecisionProps & { action: 'Pass' | 'Reject' | 'Back'; more?: object; children?: ReactNode };

function Decide({ action, more, ...props }: DecideProps): ReactNode {
  const input = { id: props.dto.id, action, taskId: props.status.taskId ?? undefined, ...more };
  return (
    <DecisionDialog
      {...props}
      verb={logKinds[action]}
      opinion={action === 'Pass' ? 'optional' : 'required'}
      danger={action === 'Reject'}
      takesFiles
      send={(said) => request(auditCallsOf(props.record).audit, { ...input, ...said }, QUIET)}
    />
  );
}

const Pass = (props: DecisionProps): ReactNode => <Decide {...props} action="Pass" />;

const Reject = (props: DecisionProps): ReactNode => (
  <Decide {...props} action="Reject">
    <Text color="fg.muted">拒绝后这次审批就结束了。如果只是需要修改，请用“退回”。</Text>
  </Decide>
);

function Back(props: DecisionProps): ReactNode {
  const { run, applicantName } = props.status;
  const [target, setTarget] = useState('');
  const [allowResume, setAllowResume] = useState(false);
  const where = target === '' ? { allowResume } : { backToNode: Number(target) };
  return (
    <Decide {...props} action="Back" more={where}>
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
    </Decide>
  );
}

/** Shows who will review before anything is sent. */
function Submit({ isAgain, ...props }: DecisionProps & { isAgain?: boolean }): ReactNode {
  const [{ record }, { id }] = [props, props.dto];
  const calls = auditCallsOf(record);
  const { data: route, error } = useQuery({ ...query(calls.createAuditQuery, { id }, QUIET), ...ONCE });
  const overrun = useOverrunReason(route?.overrun, props.dto.overrunReason);
  const send = ({ opinion }: Said): Promise<unknown> =>
    overrun.send((stated) =>
      isAgain
        ? request(calls.audit, { id, action: 'Continue', opinion, ...stated }, QUIET)
        : request(calls.startAudit, { id, ...stated }, QUIET),
    );
  return (
    <DecisionDialog
      {...props}
      verb={isAgain ? logKinds.Continue : logKinds.StartAudit}
      opinion={isAgain ? 'optional' : undefined}
      disabled={!route}
      isForOne={!isAgain}
      isReady={overrun.isReady}
      send={send}
    >
      {overrun.input}
      <Notices texts={route?.warnings} />
      {route && (
        <Text color="fg.muted">
          {route.carries ? `提交后直接通过，${route.carries}。` : `将按“${route.flowDesc}”送审：`}
        </Text>
      )}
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
  Continue: (props: DecisionProps): ReactNode => <Submit {...props} isAgain />,
  Withdraw,
  Void,
  Reassign: lazily(async () => (await people()).Reassign),
  HandOver: lazily(async () => (await people()).HandOver),
  Transfer: lazily(async () => (await people()).Transfer),
  AddSigner: lazily(async () => (await people()).AddSigner),
  Urge: lazily(async () => (await people()).Urge),
  CopyTo: lazily(async () => (await people()).CopyTo),
};
