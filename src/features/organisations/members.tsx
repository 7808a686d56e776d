import { Badge, Button, Flex, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { organizationUnit, type UnitInfo } from '@/domain/identity/organization-unit';
import type { PermissionAction } from '@/domain/identity/permissions';
import { user } from '@/domain/identity/user';
import {
  memberCalls,
  MEMBERS_PERMISSION,
  newMember,
  type Credentials,
  type Member,
} from '@/domain/organisations/unit-calls';
import { callsOf } from '@/domain/records/calls';
import type { RecordId } from '@/domain/records/fields';
import { Labelled } from '@/ui/controls/controls';
import { CopyField } from '@/ui/controls/copy-field';
import { useLooseFields } from '@/ui/form/loose-fields';
import { RecordPicker } from '@/ui/inputs/picker';
import { LoadedTable, type PlainColumn } from '@/ui/list/plain-table';
import { Confirm, Modal } from '@/ui/modal';
import { Page, Panel, QuietButton } from '@/ui/page';
import { RowButton } from '@/ui/tree';
import { useMay, useViewer } from '@/ui/viewer';

interface DialogProps {
  organizationUnitId: number;
  onClose: () => void;
}

function CredentialsDialog({
  credentials: { userName, oneTimePassword },
  onClose,
}: {
  credentials: Credentials;
  onClose: () => void;
}): ReactNode {
  return (
    <Modal title="请把账号告诉对方" onClose={onClose} footer={<Button onClick={onClose}>完成</Button>}>
      <CopyField label="账号" text={userName} />
      <CopyField label="一次性密码" text={oneTimePassword} hint="只显示这一次。对方第一次登录时要换成自己的密码。" />
    </Modal>
  );
}

function NewMember({ organizationUnitId, onClose }: DialogProps): ReactNode {
  const { values, inputs, isReady, blame } = useLooseFields(newMember.fields, null);
  const [credentials, setCredentials] = useState<Credentials>();
  if (credentials) return <CredentialsDialog credentials={credentials} onClose={onClose} />;
  const create = (): Promise<void> =>
    request(memberCalls.create, { ...values, organizationUnitId }, { quiet: true }).then(setCredentials, blame);
  return (
    <Confirm title="开通账号" label="开通" size="lg" staysOpen isReady={isReady} action={create} onClose={onClose}>
      {inputs}
    </Confirm>
  );
}

function ResetPassword({ member, organizationUnitId, onClose }: DialogProps & { member: Member }): ReactNode {
  const [credentials, setCredentials] = useState<Credentials>();
  if (credentials) return <CredentialsDialog credentials={credentials} onClose={onClose} />;
  const reset = (): Promise<void> =>
    request(memberCalls.resetPassword, { organizationUnitId, userId: member.id }, { quiet: true }).then(setCredentials);
  return (
    <Confirm title={`重置${member.fullName}的密码`} label="重置" size="sm" staysOpen action={reset} onClose={onClose}>
      <Text>原密码立即失效，系统会生成一个一次性密码。</Text>
    </Confirm>
  );
}

function AddUser({ organizationUnitId, onClose }: DialogProps): ReactNode {
  const [userId, setUserId] = useState<RecordId | null>(null);
  return (
    <Confirm
      title="加入已有用户"
      label="加入"
      disabled={userId === null}
      onClose={onClose}
      action={() => request(memberCalls.add, { organizationUnitId, userIds: [Number(userId)] }, { quiet: true })}
    >
      <Labelled label="用户" hint="属于多个机构的人，可以在右上角的菜单里切换机构。">
        <RecordPicker to={user.name} value={userId} onChange={setUserId} />
      </Labelled>
    </Confirm>
  );
}

export function Members({
  unit: { id: organizationUnitId, organizationType },
}: {
  unit: Pick<UnitInfo, 'id' | 'organizationType'>;
}): ReactNode {
  const viewer = useViewer();
  const mayMove = useMay(user)('Edit');
  const may = (action: PermissionAction): boolean =>
    organizationType === 'Partner' && viewer.permissions.includes(`${MEMBERS_PERMISSION}.${action}`);
  const members = useQuery(query(memberCalls.getAll, { organizationUnitId, maxResultCount: 1000 }, { quiet: true }));
  const [dialog, setDialog] = useState<ReactNode>();
  const shared = { organizationUnitId, onClose: () => setDialog(undefined) };
  const { mutate: run } = useMutation({ mutationFn: (work: () => Promise<unknown>) => work() });

  function actions(member: Member): ReactNode {
    const { id: userId, fullName, isActive, isOnlyHere } = member;
    const isManaged = isOnlyHere && userId !== viewer.user.id;
    if (isManaged ? !may('ResetPassword') && !may('Edit') : isOnlyHere || !mayMove) return null;
    return (
      <Flex justify="end" wrap="wrap">
        {isManaged && may('ResetPassword') && (
          <RowButton
            verb="重置密码"
            of={`：${fullName}`}
            onClick={() => setDialog(<ResetPassword {...shared} member={member} />)}
          />
        )}
        {isManaged && may('Edit') && (
          <RowButton
            verb={isActive ? '停用' : '启用'}
            of={fullName}
            onClick={() =>
              run(() => request(memberCalls.setActive, { organizationUnitId, userId, isActive: !isActive }))
            }
          />
        )}
        {!isOnlyHere && mayMove && (
          <RowButton
            verb="移出"
            of={fullName}
            onClick={() => run(() => request(memberCalls.remove, { organizationUnitId, userIds: [userId] }))}
          />
        )}
      </Flex>
    );
  }

  const columns: PlainColumn<Member>[] = [
    {
      label: '姓名',
      cell: ({ fullName, isActive }) => (
        <>
          {fullName} {!isActive && <Badge colorPalette="gray">已停用</Badge>}
        </>
      ),
    },
    { label: '账号', cell: ({ userName }) => userName },
    { label: '手机', cell: ({ phoneNumber }) => phoneNumber },
    { label: '邮箱', cell: ({ emailAddress }) => emailAddress },
    { label: '操作', alignEnd: true, cell: actions },
  ];
  const buttons = (
    <Flex gap={2}>
      {mayMove && (
        <QuietButton size="xs" onClick={() => setDialog(<AddUser {...shared} />)}>
          加入已有用户
        </QuietButton>
      )}
      {may('Create') && (
        <QuietButton size="xs" onClick={() => setDialog(<NewMember {...shared} />)}>
          <Plus /> 开通账号
        </QuietButton>
      )}
    </Flex>
  );
  return (
    <Panel title="成员" actions={buttons}>
      <LoadedTable label="成员" columns={columns} query={members} empty="还没有成员。开通账号后，对方才能登录。" />
      {dialog}
    </Panel>
  );
}

export function MembersPage(): ReactNode {
  const own = useViewer().organizationUnit;
  const mayChoose = useMay(organizationUnit)('List');
  const [search, setSearch] = useSearchParams();
  const id = (mayChoose && Number(search.get('id'))) || own.id;
  const chosen = useQuery({ ...query(callsOf(organizationUnit).get, { id }), enabled: id !== own.id }).data;
  const unit = id === own.id ? own : chosen;
  return (
    <Page narrow>
      {mayChoose && (
        <Panel>
          <Labelled label="机构" maxW="md">
            <RecordPicker
              to={organizationUnit.name}
              value={id}
              onChange={(next) => next !== null && setSearch({ id: String(next) }, { replace: true })}
            />
          </Labelled>
        </Panel>
      )}
      {unit && <Members key={unit.id} unit={unit} />}
    </Page>
  );
}
