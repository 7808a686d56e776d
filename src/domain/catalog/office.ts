import { STAFF } from '@/domain/terms/default-roles';
import type { PageDefinition } from '../identity/permissions';

const LEADERS = ['理事长', '秘书长'] as const;
const ACTIONS = { Create: STAFF, Edit: STAFF, Delete: STAFF, Export: LEADERS, Audit: LEADERS };
const FORM = { roles: STAFF, actions: ACTIONS };
const PROCESSED_FORM = { roles: STAFF, actions: { ...ACTIONS, Process: [...LEADERS, '财务'] } } as const;

export const officePages: PageDefinition = {
  name: 'Pages.Workbench',
  label: '日常办公',
  icon: 'briefcase',
  children: [
    { name: 'Pages.WorkbenchHome', label: '工作台', url: '/workbench/index', roles: STAFF },
    { name: 'Pages.MatterAudit', label: '事项审批', url: '/workbench/matter-audit/index', ...FORM },
    { name: 'Pages.TravelApproval', label: '出差审批', url: '/workbench/travelApproval/index', ...FORM },
    {
      name: 'Pages.VehicleUsageApplication',
      label: '用车申请',
      url: '/workbench/vehicleUsageApplication/index',
      ...PROCESSED_FORM,
    },
    {
      name: 'Pages.PrivateCarPublicSubsidy',
      label: '私车公用',
      url: '/workbench/privateCarPublicSubsidy/index',
      ...PROCESSED_FORM,
    },
    { name: 'Pages.ItemBorrowing', label: '物品借用', url: '/workbench/itemBorrowing/index', ...PROCESSED_FORM },
    { name: 'Pages.InventoryIn', label: '入库', url: '/workbench/inventoryIn/index', ...FORM },
    { name: 'Pages.InventoryOut', label: '出库', url: '/workbench/inventoryOut/index', ...FORM },
    { name: 'Pages.Stock', label: '库存', url: '/workbench/stock', roles: STAFF },
  ],
};
