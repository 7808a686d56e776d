import { Box, Button, Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Link, useNavigate, useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { role, roleCalls } from '@/domain/identity/role';
import type { Dto } from '@/domain/records/declaration';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { FormDialog } from '@/ui/form/form-dialog';
import { FormProblems, Inputs, useField } from '@/ui/form/inputs';
import { LeaveGuard } from '@/ui/form/leave-guard';
import { RecordFormContext, useRecordForm } from '@/ui/form/use-record-form';
import { DialogButton } from '@/ui/modal';
import { ActionBar, Page, Panel, QuietButton } from '@/ui/page';
import { usePermissionTree } from '@/ui/permission-tree';
import { DeleteButton } from '@/ui/record/delete-button';
import { HistoryButton } from '@/ui/record/history';
import { Loaded, Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useMay } from '@/ui/viewer';
import { GrantTree } from './grant-tree';

type Role = Dto<typeof role>;

function Grants({ disabled }: { disabled: boolean }): ReactNode {
  const { value, onChange } = useField(role, 'grantedPermissions');
  return (
    <Loaded query={usePermissionTree()}>
      {(nodes) => <GrantTree nodes={nodes} granted={value} disabled={disabled} onChange={onChange} />}
    </Loaded>
  );
}

function RoleEditor({ dto }: { dto: Role }): ReactNode {
  const may = useMay(role);
  const state = useRecordForm({ record: role, dto, onSaved: () => toastSuccess('已保存，立即生效') });
  useWatch({ control: state.form.control });
  const hasChanges = (): boolean => Object.keys(state.changes()).length > 0;
  const isAdmin = dto.name === ADMIN_ROLE;
  return (
    <RecordFormContext value={state}>
      <Stack gap={4} minW={0}>
        <Panel title={dto.displayName} actions={<HistoryButton record={role} id={dto.id} />}>
          {may('Edit') ? (
            <Inputs of={role} names={['displayName', 'description', 'requiresTwoStep']} />
          ) : (
            <Text color="fg.muted">{dto.description}</Text>
          )}
        </Panel>
        <Panel title="权限">
          {(isAdmin || dto.isAuditor) && (
            <Box mb={3}>
              <Notice status="info">
                {isAdmin
                  ? '管理员始终拥有全部权限。'
                  : '审计师的权限是固定的。能看哪些年度、看到哪一天，在“审计委托”里设置。'}
              </Notice>
            </Box>
          )}
          <Grants disabled={isAdmin || dto.isAuditor || !may('Edit') || !may('GrantPermissions')} />
        </Panel>
        {(may('Edit') || may('Delete')) && (
          <ActionBar>
            <Stack flexBasis="full" _empty={{ display: 'none' }}>
              <FormProblems />
            </Stack>
            {!dto.isStatic && may('Delete') && <DeleteButton record={role} dto={dto} me="auto" />}
            {hasChanges() && <QuietButton onClick={state.discard}>还原</QuietButton>}
            <Button disabled={!hasChanges()} loading={state.isSaving} onClick={() => state.save('final')}>
              保存
            </Button>
          </ActionBar>
        )}
      </Stack>
      <LeaveGuard hasChanges={hasChanges} />
    </RecordFormContext>
  );
}

function RoleList({ roles, current }: { roles: Role[]; current?: Role }): ReactNode {
  return (
    <Panel as="nav" aria-label="角色列表" p={2} display="flex" flexDirection={{ md: 'column' }} flexWrap="wrap">
      {roles.map(({ id, displayName, userCount }) => (
        <Flex
          key={id}
          asChild
          justify="space-between"
          align="center"
          gap={2}
          px={3}
          py={2.5}
          rounded="l2"
          focusVisibleRing="inside"
          _hover={{ bg: 'bg.subtle' }}
          _currentPage={{ bg: 'brand.subtle', color: 'brand.fg', fontWeight: 'medium' }}
        >
          <Link to={`?id=${id}`} replace aria-current={id === current?.id ? 'page' : undefined}>
            <Span truncate>{displayName}</Span>
            <Span color="fg.muted" fontSize="xs" flexShrink={0}>
              {userCount} 人
            </Span>
          </Link>
        </Flex>
      ))}
    </Panel>
  );
}

export function RolesPage(): ReactNode {
  const roles = useQuery(query(roleCalls.getRoles, {}));
  const [search] = useSearchParams();
  const navigate = useNavigate();
  const may = useMay(role);
  const current = roles.data?.items.find(({ id }) => String(id) === search.get('id')) ?? roles.data?.items[0];
  const creating = (close: () => void): ReactNode => (
    <FormDialog
      title="新建角色"
      record={role}
      onClose={(saved) => (close(), saved && void navigate(`?id=${saved.id}`, { replace: true }))}
    >
      <Inputs of={role} names={['displayName', 'name', 'description']} />
    </FormDialog>
  );
  return (
    <Page
      narrow
      description="一个人可以有多个角色，权限取它们的总和。"
      actions={
        may('Create') && (
          <DialogButton main dialog={creating}>
            <Plus /> 新建
          </DialogButton>
        )
      }
    >
      <Loaded query={roles}>
        {({ items }) => (
          <Grid templateColumns={{ base: 'minmax(0, 1fr)', md: '210px minmax(0, 1fr)' }} gap={4} alignItems="start">
            <RoleList roles={items} current={current} />
            {current && <RoleEditor key={current.id} dto={current} />}
          </Grid>
        )}
      </Loaded>
    </Page>
  );
}
