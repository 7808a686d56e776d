import { Badge, Box, Button, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { department } from '@/domain/approval/department';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { Page, Panel } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Empty, Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';

type Department = Dto<typeof department>;

interface Editing {
  dto?: Department;
  parentId?: string;
}

interface BranchProps {
  all: Department[];
  parentId: string | null;
  onEdit: (editing: Editing) => void;
}

function Row({ dto, onEdit }: Pick<BranchProps, 'onEdit'> & { dto: Department }): ReactNode {
  const may = useMay(department);
  const { id, displayName, titles } = dto;
  const members = dto.memberNames ?? [];
  return (
    <Flex align="center" columnGap={3} wrap="wrap" px={3} py={2.5} rounded="l2" _hover={{ bg: 'bg.subtle' }}>
      <Box flex="1 1 180px" minW={0} overflowWrap="anywhere">
        <Text fontWeight="medium">
          {displayName}{' '}
          <Badge colorPalette={titles.leaderUserId ? 'brand' : 'gray'} ms={1}>
            {titles.leaderUserId ? `负责人 ${titles.leaderUserId}` : '未设负责人'}
          </Badge>
        </Text>
        <Text color="fg.muted" fontSize="xs" mt={0.5} lineClamp={2}>
          {members.length > 0 ? `${members.length} 人：${members.join('、')}` : '还没有成员'}
        </Text>
      </Box>
      <Flex>
        {may('Create') && (
          <Button
            variant="ghost"
            size="xs"
            aria-label={`为${displayName}添加下级`}
            onClick={() => onEdit({ parentId: id })}
          >
            添加下级
          </Button>
        )}
        {may('Edit') && (
          <Button variant="ghost" size="xs" aria-label={`编辑${displayName}`} onClick={() => onEdit({ dto })}>
            编辑
          </Button>
        )}
        {may('Delete') && (
          <DeleteButton
            record={department}
            dto={dto}
            variant="ghost"
            bg="none"
            size="xs"
            aria-label={`删除${displayName}`}
          />
        )}
      </Flex>
    </Flex>
  );
}

function Branches({ all, parentId, onEdit }: BranchProps): ReactNode {
  const own = all.filter((dto) => dto.parentId === parentId);
  return (
    own.length > 0 && (
      <Box as="ul" {...(parentId && { ms: { base: 3, md: 6 }, ps: 1, borderStartWidth: 1 })}>
        {own.map((dto) => (
          <li key={dto.id}>
            <Row dto={dto} onEdit={onEdit} />
            <Branches all={all} parentId={dto.id} onEdit={onEdit} />
          </li>
        ))}
      </Box>
    )
  );
}

export function DepartmentsPage(): ReactNode {
  const departments = useQuery(query(callsOf(department).getAll, { sorting: 'displayName', maxResultCount: 1000 }));
  const may = useMay(department);
  const [editing, setEditing] = useState<Editing>();
  return (
    <Page
      narrow
      description="成员在“用户”中设置。部门没有负责人，或负责人就是申请人时，由上级部门的负责人审批。"
      actions={
        may('Create') && (
          <Button onClick={() => setEditing({})}>
            <Plus /> 新建
          </Button>
        )
      }
    >
      <Panel p={2}>
        <Loaded query={departments}>
          {({ items }) =>
            items.length > 0 ? (
              <Branches all={items} parentId={null} onEdit={setEditing} />
            ) : (
              <Empty title="还没有部门" hint="建立部门后，审批可以交给申请人的部门负责人。" />
            )
          }
        </Loaded>
      </Panel>
      {editing && (
        <FormDialog
          title={editing.dto ? `编辑“${editing.dto.displayName}”` : '新建部门'}
          record={department}
          dto={editing.dto}
          preset={{ parentId: editing.parentId }}
          onClose={() => setEditing(undefined)}
        >
          <Inputs of={department} names={['displayName', 'parentId', 'leaderUserId']} />
        </FormDialog>
      )}
    </Page>
  );
}
