import { Badge, Box, Button, Icon, SimpleGrid, Span, Text } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { organizationTypes, type OrganizationType } from '@/domain/identity/organization-unit';
import { permissionDefinition } from '@/domain/identity/permission-definition';
import { Check, Labelled, Select, toggled } from '@/ui/controls/controls';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs, useField } from '@/ui/form/inputs';
import { menuIcons } from '@/ui/menu-icons';
import { Page, Panel } from '@/ui/page';
import { usePermissionTree, type PermissionNode } from '@/ui/permission-tree';
import { DeleteButton } from '@/ui/record/delete-button';
import { Loaded } from '@/ui/states';
import { RowButton, Tree } from '@/ui/tree';
import { useMay } from '@/ui/viewer';

const ICONS = Object.fromEntries(Object.entries(menuIcons).map(([name, { label }]) => [name, label]));

function IconAndScopes(): ReactNode {
  const [icon, scopes] = [
    useField(permissionDefinition, 'icon'),
    useField(permissionDefinition, 'permissionDefinitionScopes'),
  ];
  return (
    <SimpleGrid columns={{ base: 1, sm: 2 }} columnGap={6} rowGap={4}>
      <Labelled label="图标" hint="只有第一级菜单显示图标">
        <Select blank="无" choices={ICONS} value={icon.value} onChange={icon.onChange} />
      </Labelled>
      <Box role="group" aria-label="适用机构">
        <Text fontWeight="medium" mb={2.5}>
          适用机构
        </Text>
        {(Object.keys(organizationTypes) as OrganizationType[]).map((type) => (
          <Check
            key={type}
            me={5}
            checked={scopes.value.includes(type)}
            onChange={(isIn) => scopes.onChange(toggled(scopes.value, type, isIn))}
          >
            {organizationTypes[type]}
          </Check>
        ))}
      </Box>
    </SimpleGrid>
  );
}

function Marks({ node }: { node: PermissionNode }): ReactNode {
  const { url, children, isHiddenForMenu, isStatic } = node;
  const icon = menuIcons[node.icon ?? '']?.icon;
  return (
    <>
      {icon && <Icon as={icon} boxSize={4} color="fg.muted" order={-1} />}
      {isHiddenForMenu && (
        <Badge colorPalette="gray">{url === null && children.length === 0 ? '操作' : '已隐藏'}</Badge>
      )}
      {node.permissionDefinitionScopes.includes('Partner') && <Badge colorPalette="blue">伙伴可见</Badge>}
      {!isStatic && <Badge colorPalette="purple">自定义</Badge>}
      <Span color="fg.muted" fontSize="xs" hideBelow="md" truncate maxW="50%" ms="auto">
        {url}
      </Span>
    </>
  );
}

export function DefinitionsPage(): ReactNode {
  const may = useMay(permissionDefinition);
  const [editing, setEditing] = useState<{ node?: PermissionNode }>();
  const node = editing?.node;
  return (
    <Page
      narrow
      description="调整菜单的名称和顺序，隐藏不用的功能，或添加常用链接。谁能看到哪一项，在“角色”中设置。"
      actions={
        may('Create') && (
          <Button onClick={() => setEditing({})}>
            <Plus />
            新建
          </Button>
        )
      }
    >
      <Panel p={0} overflow="hidden">
        <Loaded query={usePermissionTree()}>
          {(nodes) => (
            <Tree
              nodes={nodes}
              nameOf={({ displayName }) => displayName}
              describe={(row) => <Marks node={row} />}
              actions={(row) => (
                <>
                  {!row.isStatic && may('Delete') && <DeleteButton record={permissionDefinition} dto={row} inRow />}
                  {may('Edit') && (
                    <RowButton verb="编辑" of={row.displayName} onClick={() => setEditing({ node: row })} />
                  )}
                </>
              )}
            />
          )}
        </Loaded>
      </Panel>
      {editing && (
        <FormDialog
          title={node ? `编辑“${node.displayName}”` : '新建菜单或权限'}
          record={permissionDefinition}
          dto={node}
          preset={{ permissionDefinitionScopes: ['Foundation'], displayOrder: 100 }}
          onClose={() => setEditing(undefined)}
        >
          <Inputs
            of={permissionDefinition}
            names={[
              'displayName',
              ...(node ? [] : (['name'] as const)),
              'parentId',
              'url',
              'displayOrder',
              'isHiddenForMenu',
            ]}
          />
          <IconAndScopes />
        </FormDialog>
      )}
    </Page>
  );
}
