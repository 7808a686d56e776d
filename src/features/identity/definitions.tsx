import { Badge, Box, Button, Flex, Icon, IconButton, SimpleGrid, Span, Text } from '@chakra-ui/react';
import { ChevronRight, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { organizationTypes, type OrganizationType } from '@/domain/identity/organization-unit';
import { permissionDefinition } from '@/domain/identity/permission-definition';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs, useField } from '@/ui/form/inputs';
import { Check, Labelled, Select, toggled } from '@/ui/inputs/controls';
import { menuIcons } from '@/ui/menu-icons';
import { Page, Panel } from '@/ui/page';
import { usePermissionTree, type PermissionNode } from '@/ui/permission-tree';
import { DeleteButton } from '@/ui/record/delete-button';
import { Loaded } from '@/ui/states';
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

function Branch({
  node,
  depth,
  onEdit,
}: {
  node: PermissionNode;
  depth: number;
  onEdit: (node: PermissionNode) => void;
}): ReactNode {
  const may = useMay(permissionDefinition);
  const [isOpen, setOpen] = useState(depth === 0);
  const { displayName, url, children, isHiddenForMenu, isStatic } = node;
  const icon = menuIcons[node.icon ?? '']?.icon;
  return (
    <li>
      <Flex
        align="center"
        gap={2}
        minH={12}
        pe={3}
        ps={`${depth * 24 + 8}px`}
        borderBottomWidth={1}
        borderColor="border.muted"
        _hover={{ bg: 'bg.subtle' }}
      >
        <IconButton
          variant="ghost"
          colorPalette="gray"
          size="xs"
          visibility={children.length > 0 ? undefined : 'hidden'}
          aria-label={`展开${displayName}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon as={ChevronRight} rotate={isOpen ? '90deg' : undefined} />
        </IconButton>
        {icon && <Icon as={icon} boxSize={4} color="fg.muted" />}
        <Flex flex={1} minW={0} align="center" columnGap={2} wrap="wrap" py={1}>
          <Span fontWeight={depth === 0 ? 'medium' : undefined}>{displayName}</Span>
          {isHiddenForMenu && (
            <Badge colorPalette="gray">{url === null && children.length === 0 ? '操作' : '已隐藏'}</Badge>
          )}
          {node.permissionDefinitionScopes.includes('Partner') && <Badge colorPalette="blue">伙伴可见</Badge>}
          {!isStatic && <Badge colorPalette="purple">自定义</Badge>}
        </Flex>
        <Span color="fg.muted" fontSize="xs" hideBelow="md" truncate maxW="40%">
          {url}
        </Span>
        {!isStatic && may('Delete') && (
          <DeleteButton
            record={permissionDefinition}
            dto={node}
            variant="ghost"
            bg="none"
            size="xs"
            aria-label={`删除${displayName}`}
          />
        )}
        {may('Edit') && (
          <Button variant="ghost" size="xs" aria-label={`编辑${displayName}`} onClick={() => onEdit(node)}>
            编辑
          </Button>
        )}
      </Flex>
      {isOpen && children.length > 0 && (
        <ul>
          {children.map((child) => (
            <Branch key={child.id} node={child} depth={depth + 1} onEdit={onEdit} />
          ))}
        </ul>
      )}
    </li>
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
            <ul>
              {nodes.map((top) => (
                <Branch key={top.id} node={top} depth={0} onEdit={(chosen) => setEditing({ node: chosen })} />
              ))}
            </ul>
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
