import type { PageDefinition } from '@/domain/identity/permissions';
import { LEADERS, writtenBy } from '@/domain/pages/access';
import { recordPage, tabsOf, type Pages } from '@/domain/pages/page';
import { STAFF } from '@/domain/terms/default-roles';
import { borrowing, itemConditions } from './borrowing';
import { carSubsidy, vehicleUsage } from './cars';
import { inventoryIn, inventoryOut, inventoryPurposes, inventorySources, STOCK_PERMISSION } from './inventory';
import { matter, matterKinds } from './matter';
import { transports, travel } from './travel';

const FORM = { roles: STAFF, actions: { ...writtenBy(STAFF), Export: LEADERS, Audit: LEADERS } };
const PROCESSED_FORM = { roles: STAFF, actions: { ...FORM.actions, Process: [...LEADERS, '财务'] } } as const;

export const officePages = {
  workbench: {
    name: 'Pages.WorkbenchHome',
    label: '工作台',
    url: '/workbench/index',
    roles: STAFF,
    names: ['Workbench', 'Escritorio', 'ワークベンチ'],
  },
  matter: recordPage(matter, '/workbench/matter-audit/index', { ...FORM, names: ['Requests', 'Solicitudes', '稟議'] }),
  travel: recordPage(travel, '/workbench/travelApproval/index', { ...FORM, names: ['Travel', 'Viajes', '出張申請'] }),
  vehicle: recordPage(vehicleUsage, '/workbench/vehicleUsageApplication/index', {
    ...PROCESSED_FORM,
    names: ['Vehicles', 'Vehículos', '車両使用申請'],
  }),
  subsidy: recordPage(carSubsidy, '/workbench/privateCarPublicSubsidy/index', {
    ...PROCESSED_FORM,
    names: ['Mileage claims', 'Kilometraje', '自家用車の業務使用'],
  }),
  borrowing: recordPage(borrowing, '/workbench/itemBorrowing/index', {
    ...PROCESSED_FORM,
    names: ['Loans of equipment', 'Préstamos de material', '備品貸出'],
  }),
  goodsIn: recordPage(inventoryIn, '/workbench/inventoryIn/index', {
    ...FORM,
    names: ['Goods in', 'Entradas', '入庫'],
  }),
  goodsOut: recordPage(inventoryOut, '/workbench/inventoryOut/index', {
    ...FORM,
    names: ['Goods out', 'Salidas', '出庫'],
  }),
  stock: {
    name: STOCK_PERMISSION,
    label: '库存',
    url: '/workbench/stock',
    roles: STAFF,
    names: ['Stock', 'Existencias', '在庫'],
  },
} satisfies Pages;

export const officeMenu: PageDefinition = {
  name: 'Pages.Workbench',
  label: '日常办公',
  icon: 'briefcase',
  names: ['Office', 'Oficina', '日常業務'],
  children: Object.values(officePages),
  tabs: [
    tabsOf(officePages, ['matter', 'travel', 'vehicle', 'subsidy', 'borrowing'], {
      label: '日常申请',
      names: ['Requests', 'Solicitudes', '各種申請'],
    }),
    tabsOf(officePages, ['goodsIn', 'goodsOut', 'stock'], { label: '物资', names: ['Goods', 'Bienes', '物資'] }),
  ],
};

export const officeEnums = {
  InventoryPurpose: inventoryPurposes,
  InventorySource: inventorySources,
  ItemCondition: itemConditions,
  MatterKind: matterKinds,
  Transport: transports,
};
