import { Badge, Box, SimpleGrid, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { user, userCalls } from '@/domain/identity/user';
import type { Dto } from '@/domain/records/declaration';
import { Check, toggled } from '@/ui/controls/controls';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, useField } from '@/ui/form/inputs';
import { PasswordDialog } from '@/ui/form/password-dialog';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Fact, Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useShown } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { InvitationNotice, InviteButtons, InviteSelected, Standing, useMayInvite } from './invitations';
import { ResetTwoStep } from './reset-two-step';
import { ImportStaff } from './staff-import';

const useRoles = () => useQuery(query(userCalls.getRoles, {})).data?.items ?? [];
const useUnits = () => useQuery(query(userCalls.getOrganizationUnits, {})).data?.items ?? [];

function useNames(): Record<'roles' | 'units', (person: Dto<typeof user>) => string> {
  const [roles, units] = [useRoles(), useUnits()];
  return {
    roles: ({ roleNames }) =>
      roles
        .filter(({ name }) => roleNames?.includes(name))
        .map(({ displayName }) => displayName)
        .join('、'),
    units: ({ organizationUnitIds }) =>
      units
        .filter(({ id }) => organizationUnitIds?.includes(id))
        .map(({ displayName }) => displayName)
        .join('、'),
  };
}

const NO_ROLE = <Notice status="warning">没有任何角色。这个人可以登录，但除了指派给本人的审批，什么也看不到。</Notice>;

const standing = (person: Dto<typeof user>): ReactNode => <Standing {...person} />;

export function List(): ReactNode {
  const names = useNames();
  return (
    <ListPage
      record={user}
      columns={[
        'fullName',
        'userName',
        {
          id: 'roles',
          label: '角色',
          width: 180,
          cell: (person: Dto<typeof user>) =>
            person.roleNames?.length ? names.roles(person) : <Badge colorPalette="orange">没有角色</Badge>,
        },
        { id: 'units', label: '机构', width: 220, cell: names.units },
        { id: 'isActive', label: '状态', width: 110, cell: standing },
        'phoneNumber',
      ]}
      actions={<ImportStaff />}
      moreColumns={['hasTwoStep', 'departmentIds', 'emailAddress', 'creationTime']}
      filters={['mode', 'departmentId', 'isActive', 'passwordState']}
      bulkActions={useMayInvite() ? (selection) => <InviteSelected selection={selection} /> : false}
    />
  );
}

function Memberships(): ReactNode {
  const [roles, units] = [useRoles(), useUnits()];
  const [held, joined] = [useField(user, 'roleNames'), useField(user, 'organizationUnitIds')];
  return (
    <>
      <Panel title="角色">
        <SimpleGrid columns={{ base: 1, sm: 2, xl: 3 }} gap={3}>
          {roles.map(({ name, displayName, description }) => (
            <Box key={name}>
              <Check
                checked={held.value.includes(name)}
                onChange={(isIn) => held.onChange(toggled(held.value, name, isIn))}
              >
                {displayName}
              </Check>
              <Text color="fg.muted" fontSize="xs" ps={6}>
                {description}
              </Text>
            </Box>
          ))}
        </SimpleGrid>
      </Panel>
      {held.value.length === 0 && NO_ROLE}
      {units.length > 1 && (
        <Panel title="所属机构">
          <SimpleGrid columns={{ base: 1, sm: 2, xl: 3 }} gap={3}>
            {units.map(({ id, displayName }) => (
              <Check
                key={id}
                checked={joined.value.includes(id)}
                onChange={(isIn) => joined.onChange(toggled(joined.value, id, isIn))}
              >
                {displayName}
              </Check>
            ))}
          </SimpleGrid>
        </Panel>
      )}
    </>
  );
}

function Account(): ReactNode {
  return (
    <Inputs
      of={user}
      title="登录"
      names={useFormState().dto ? ['userName', 'isActive'] : ['userName', 'password', 'isActive']}
    />
  );
}

export function Form(): ReactNode {
  const { organizationUnit } = useViewer();
  return (
    <FormPage record={user} preset={{ roleNames: ['员工'], organizationUnitIds: [organizationUnit.id] }}>
      <Inputs of={user} title="基本信息" names={['surname', 'name', 'phoneNumber', 'emailAddress', 'departmentIds']} />
      <Account />
      <Memberships />
    </FormPage>
  );
}

function ResetPassword(): ReactNode {
  const { dto } = useShown(user);
  async function save(adminPassword: string, newPassword: string): Promise<void> {
    await request(userCalls.resetPassword, { adminPassword, userId: dto.id, newPassword }, { quiet: true });
    toastSuccess('已重置密码');
  }
  const dialog = (close: () => void): ReactNode => (
    <PasswordDialog
      title={`重置${dto.fullName}的密码`}
      note="重置后，对方在所有设备上的登录立即失效。"
      ownLabel="您自己的密码"
      save={save}
      onClose={close}
    />
  );
  return <DialogButton dialog={dialog}>重置密码</DialogButton>;
}

function UserFacts(): ReactNode {
  const { dto } = useShown(user);
  const names = useNames();
  return (
    <>
      <InvitationNotice />
      {!dto.roleNames?.length && NO_ROLE}
      <Facts of={user} title="基本信息" names={['userName', 'phoneNumber', 'emailAddress', 'departmentIds']}>
        <Fact label="角色">{names.roles(dto)}</Fact>
        <Fact label="机构">{names.units(dto)}</Fact>
        <Fact label="状态">{standing(dto)}</Fact>
        <Fact label="两步验证">{dto.hasTwoStep ? '已开启' : '未开启'}</Fact>
      </Facts>
    </>
  );
}

export function Detail(): ReactNode {
  const may = useMay(user);
  return (
    <RecordPage
      record={user}
      actions={
        may('ResetPassword') && (
          <>
            <ResetTwoStep />
            <ResetPassword />
            <InviteButtons />
          </>
        )
      }
    >
      <UserFacts />
    </RecordPage>
  );
}
