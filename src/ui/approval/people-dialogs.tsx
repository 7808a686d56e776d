import { Text } from '@chakra-ui/react';
import { useMemo, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { auditCallsOf } from '@/domain/approval/calls';
import type { RecordId } from '@/domain/records/fields';
import { logKinds } from '@/domain/terms/approval';
import type { Option } from '@/ui/inputs/combobox';
import { Labelled, Select } from '../controls/controls';
import { Chips } from '../inputs/chips';
import { RecordPicker } from '../inputs/picker';
import { ColleaguePicker } from './colleague-picker';
import { DecisionDialog, QUIET, type DecisionProps, type Said } from './decision-dialog';

// The commands that bring someone else in, or call on them.

export function Reassign(props: DecisionProps): ReactNode {
  const waiting = props.status.nodes.flatMap(({ people }) => people.filter(({ state }) => state === 'Open'));
  const [taskId, setTaskId] = useState((waiting.find(({ eligible }) => !eligible) ?? waiting[0])?.taskId ?? undefined);
  const [userId, setUserId] = useState<RecordId | null>(null);
  const send = ({ opinion }: Said): Promise<unknown> =>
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

export function HandOver(props: DecisionProps): ReactNode {
  const [userId, setUserId] = useState<RecordId | null>(null);
  const send = ({ opinion }: Said): Promise<unknown> =>
    request(auditCallsOf(props.record).handOver, { id: props.dto.id, userId: Number(userId), opinion }, QUIET);
  return (
    <DecisionDialog {...props} verb={logKinds.HandOver} opinion="optional" disabled={userId === null} send={send}>
      <Labelled
        label="交给"
        required
        hint="对方成为申请人，可以修改和提交，但不能再审批这条记录。伙伴的申请只能交给该机构的成员，机构暂停期间不能交接"
      >
        <RecordPicker to="user" value={userId} onChange={setUserId} />
      </Labelled>
    </DecisionDialog>
  );
}

function PassOn({
  call,
  verb,
  hint,
  ...props
}: DecisionProps & { call: 'transfer' | 'addSigner'; verb: string; hint: string }): ReactNode {
  const [to, setTo] = useState<Option | null>(null);
  const { run } = props.status;
  // Those whom the server would refuse: the authors, and whoever is or was asked at this node.
  const except = useMemo(() => {
    const signed = run.passes.filter(({ nodeIndex }) => nodeIndex === run.nodeIndex);
    return [...run.authorIds, ...[...run.openTasks, ...signed].flatMap(({ userId }) => userId ?? [])];
  }, [run]);
  const send = ({ opinion }: Said): Promise<unknown> =>
    request(
      auditCallsOf(props.record)[call],
      { id: props.dto.id, taskId: props.status.taskId ?? '', userId: Number(to?.value), opinion },
      QUIET,
    );
  return (
    <DecisionDialog {...props} verb={verb} opinion="optional" disabled={!to} send={send}>
      <Labelled label={`${verb}给`} required hint={hint}>
        <ColleaguePicker chosen={to} except={except} onPick={setTo} />
      </Labelled>
    </DecisionDialog>
  );
}

export const Transfer = (props: DecisionProps): ReactNode => (
  <PassOn {...props} call="transfer" verb={logKinds.Transfer} hint="由对方代替您审批，这项待办不再留在您这里" />
);

// The task stays with its holder, so the inbox does not move on.
export const AddSigner = (props: DecisionProps): ReactNode => (
  <PassOn
    {...props}
    onDone={undefined}
    call="addSigner"
    verb={logKinds.AddSigner}
    hint="对方也同意后，本节点才算通过。您仍然需要审批"
  />
);

export function Urge(props: DecisionProps): ReactNode {
  const { nodes, run } = props.status;
  const waiting = nodes.flatMap(({ people }) => people.filter(({ state, eligible }) => state === 'Open' && eligible));
  const send = ({ opinion }: Said): Promise<unknown> =>
    request(auditCallsOf(props.record).urge, { id: props.dto.id, visit: run.visit, opinion }, QUIET);
  return (
    <DecisionDialog {...props} onDone={undefined} verb={logKinds.Urge} opinion="optional" send={send}>
      <Text color="fg.muted">将提醒{waiting.map(({ name }) => name).join('、')}尽快审批。每小时可以催办一次。</Text>
    </DecisionDialog>
  );
}

export function CopyTo(props: DecisionProps): ReactNode {
  const [to, setTo] = useState<Option[]>([]);
  const send = ({ opinion }: Said): Promise<unknown> =>
    request(
      auditCallsOf(props.record).copyTo,
      { id: props.dto.id, userIds: to.map(({ value }) => Number(value)), opinion },
      QUIET,
    );
  return (
    <DecisionDialog
      {...props}
      onDone={undefined}
      verb={logKinds.CopyTo}
      opinion="optional"
      disabled={to.length === 0}
      send={send}
    >
      <Labelled label="抄送给" required hint="对方可以查看这条记录和附件，不需要审批">
        <ColleaguePicker
          onPick={(option) => option && setTo([...to.filter(({ value }) => value !== option.value), option])}
        />
        <Chips chosen={to} onRemove={(index) => setTo(to.toSpliced(index, 1))} />
      </Labelled>
    </DecisionDialog>
  );
}
