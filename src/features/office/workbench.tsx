import { Box, Center, Flex, SimpleGrid, Span, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import {
  Car,
  CarTaxiFront,
  HandHelping,
  PackageMinus,
  PackagePlus,
  Stamp,
  TrainFront,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { borrowing } from '@/domain/office/borrowing';
import { carSubsidy, vehicleUsage } from '@/domain/office/cars';
import { inventoryIn, inventoryOut } from '@/domain/office/inventory';
import { matter } from '@/domain/office/matter';
import { travel } from '@/domain/office/travel';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { pathTo } from '@/ui/feature';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { useMay, useViewer } from '@/ui/viewer';
import { Standing } from './borrowings';

type Form = [record: Declaration, icon: LucideIcon, about: string];

const FORMS: Form[] = [
  [matter, Stamp, '用印、合同、采购等'],
  [travel, TrainFront, '行程、同行人和预算'],
  [vehicleUsage, Car, '使用基金会的车辆'],
  [carSubsidy, CarTaxiFront, '自驾办公事，按里程补贴'],
  [borrowing, HandHelping, '借用设备，到期归还'],
  [inventoryIn, PackagePlus, '受赠或采购的物品'],
  [inventoryOut, PackageMinus, '发放、自用或报损'],
];

const UNFINISHED = { Returned: '被退回', Reviewing: '审批中', Draft: '草稿' };

function FormCard({ form: [record, Icon, about] }: { form: Form }): ReactNode {
  const at = pathsOf(record);
  const counts = useQuery(query(callsOf(record).getSummary, { createdByMe: true })).data?.counts ?? {};
  const unfinished = Object.entries(UNFINISHED).filter(([phase]) => counts[phase]);
  return (
    <Panel as="li">
      <Flex gap={3} align="center">
        <Center boxSize={10} flexShrink={0} rounded="l2" bg="brand.subtle" color="brand.fg">
          <Icon size={20} />
        </Center>
        <Box flex={1} minW={0}>
          <TextLink to={at.list} color="fg" fontWeight="semibold" fontSize="md">
            {record.label}
          </TextLink>
          <Text color="fg.muted" fontSize="xs">
            {about}
          </Text>
        </Box>
        {useMay(record)('Create') && (
          <LinkButton quiet size="xs" to={at.create} aria-label={`发起${record.label}`}>
            发起
          </LinkButton>
        )}
      </Flex>
      <Flex gap={4} mt={2} ps="52px" fontSize="xs" _empty={{ display: 'none' }}>
        {unfinished.map(([phase, label]) => (
          <TextLink
            key={phase}
            to={`${at.list}?createdByMe=true&auditPhase=${phase}`}
            py={1}
            color={phase === 'Returned' ? 'orange.fg' : undefined}
          >
            {label} {counts[phase]}
          </TextLink>
        ))}
      </Flex>
    </Panel>
  );
}

function Overdue(): ReactNode {
  const page = useQuery(query(callsOf(borrowing).getAll, { isOverdue: true, sorting: 'expectedReturnDate' })).data;
  if (!page?.totalCount) return null;
  return (
    <Panel
      title="逾期未还的物品"
      actions={<TextLink to={`${pathsOf(borrowing).list}?isOverdue=true`}>全部 {page.totalCount} 条</TextLink>}
    >
      <ul>
        {page.items.map((loan) => (
          <Flex as="li" key={loan.id} gap={3} py={1.5} align="center">
            <TextLink to={pathTo(pathsOf(borrowing).detail, loan.id)}>{loan.description}</TextLink>
            <Span color="fg.muted" me="auto">
              {loan.titles.creatorUserId}
            </Span>
            <Standing loan={loan} />
          </Flex>
        ))}
      </ul>
    </Panel>
  );
}

export function Workbench(): ReactNode {
  const { permissions } = useViewer();
  return (
    <Page narrow>
      <SimpleGrid as="ul" columns={{ base: 1, sm: 2, xl: 3 }} gap={4}>
        {FORMS.filter(([record]) => permissions.includes(record.permission)).map((form) => (
          <FormCard key={form[0].name} form={form} />
        ))}
      </SimpleGrid>
      {permissions.includes(borrowing.permission) && <Overdue />}
    </Page>
  );
}
