import { takeBack } from '@/domain/office/borrowing';
import { assignCar, reckonSubsidy } from '@/domain/office/cars';
import { officePages } from '@/domain/office/pages';
import { feature } from '@/ui/define-feature';

const stepOf = ({ fields, verb }: { fields: object; verb: string }) => ({ field: Object.keys(fields)[0] ?? '', verb });

export const office = feature(officePages, {
  workbench: async () => (await import('./workbench')).Workbench,
  matter: () => import('./matters'),
  travel: () => import('./travels'),
  vehicle: { load: () => import('./vehicles'), step: stepOf(assignCar) },
  subsidy: { load: () => import('./subsidies'), step: stepOf(reckonSubsidy) },
  borrowing: { load: () => import('./borrowings'), step: stepOf(takeBack) },
  goodsIn: () => import('./inventory-in'),
  goodsOut: () => import('./inventory-out'),
  stock: async () => (await import('./stock')).StockPage,
});
