import { and, eq, inArray, sql } from 'drizzle-orm';
import { inventoryIn, inventoryOut } from '@/domain/office/inventory';
import type { Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { FEN_LIMIT } from '@/domain/values/money';
import { recordType, type Change, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { conflict, invalidField } from '@/server/platform/refusal';
import { projectOf, refuseUnlessLive } from '@/server/projects/projects';
import {
  bookGoodsIn,
  bookGoodsOut,
  briefOnGoods,
  briefOnGoodsIn,
  checkGoodsSource,
  checkGoodsUse,
  checkGoodsVoid,
  overrunsOfGoods,
  overrunsOfGoodsIn,
  unbookGoods,
} from './money-hooks';
import { RESERVING, stockOf } from './stock';
import { inventoryIns, inventoryOutItems, inventoryOuts } from './tables';

type Out = Values<typeof inventoryOut>;

const NO_PROJECT = '发放的物品须记入一个项目，请选择项目';

const lockStock = ({ tx, tenantId }: Context): Promise<void> => advisoryLock(tx, tenantId, 'stock');
const listed = (names: (string | null)[]): string | null => [...new Set(names.filter(Boolean))].join('、') || null;

function summaryOf(
  items: { goods: string | null; brand: string | null }[],
  amounts: number[],
): { goods: string; brand: string | null; totalMoney: number } {
  return {
    goods: listed(items.map(({ goods }) => goods)) ?? '未填物品',
    brand: listed(items.map(({ brand }) => brand)),
    totalMoney: amounts.reduce((sum, amount) => sum + amount, 0),
  };
}

function checkPrices({ items, totalMoney }: Values<typeof inventoryIn>): FieldError[] {
  const index = (items ?? []).findIndex(({ unitPrice }) => (unitPrice ?? 0) < 0);
  if (index >= 0) return [{ field: 'items', message: `物品第 ${index + 1} 行：单价不能是负数` }];
  return (totalMoney ?? 0) >= FEN_LIMIT ? [{ field: 'items', message: '合计金额超出范围，请核对数量和单价' }] : [];
}

function checkSource({ source, donationId, expenseRecordId }: Values<typeof inventoryIn>): FieldError[] {
  if (donationId && source !== 'Donation') return [{ field: 'donationId', message: '来源是“捐赠”时才能关联捐赠' }];
  return expenseRecordId && source !== 'Purchase'
    ? [{ field: 'expenseRecordId', message: '来源是“采购”时才能关联支出' }]
    : [];
}

function checkReturn(values: Values<typeof inventoryIn>): FieldError[] {
  if (values.source === 'Return' && values.isJoinInventoryManage) return [];
  return (['inventoryOutId', 'fundId'] as const)
    .filter((name) => values[name])
    .map((field) => ({ field, message: `退回并且纳入库存的物品，才能选择${inventoryIn.fields[field].label}，请清空` }));
}

function checkUse(values: Values<typeof inventoryIn>, stage: 'draft' | 'final'): FieldError[] {
  const filled = (['purpose', 'projectId', 'departmentId'] as const).filter((name) => values[name]);
  if (values.isJoinInventoryManage)
    return filled.map((field) => ({
      field,
      message: `纳入库存的物品，${inventoryIn.fields[field].label}在出库时才填写，请清空`,
    }));
  if (stage === 'draft') return [];
  if (!values.donationId && !values.expenseRecordId)
    return filled.map((field) => ({
      field,
      message: '没有关联捐赠或采购支出的物品不计入支出。请选择来源单据，或清空这一项',
    }));
  if (!values.purpose && (filled.length > 0 || values.donationId))
    return [{ field: 'purpose', message: '不纳入库存的物品通过时就计入支出，请选择用途' }];
  return values.purpose === 'Distribute' && !values.projectId ? [{ field: 'projectId', message: NO_PROJECT }] : [];
}

async function refuseIfDrawnOn(context: Context, rows: Row<typeof inventoryIn>[]): Promise<void> {
  await lockStock(context);
  const batchIds = rows.flatMap(({ items }) => items ?? []).map(({ id }) => id);
  const drawing = await context.tx
    .selectDistinct({ code: inventoryOuts.code })
    .from(inventoryOutItems)
    .innerJoin(inventoryOuts, eq(inventoryOuts.id, inventoryOutItems.parentId))
    .where(
      and(
        isAnyOf(inventoryOutItems.inventoryInItemId, batchIds),
        inArray(inventoryOuts.auditPhase, [...RESERVING, 'Approved']),
      ),
    )
    .limit(5);
  if (drawing.length > 0)
    throw conflict(`出库单 ${listed(drawing.map(({ code }) => code))} 用到了这批物品，请先撤回或作废它们`);
}

export const inventoryInType = recordType(inventoryIn, inventoryIns, {
  complete: (_caller, { values: { items } }) =>
    summaryOf(
      items ?? [],
      (items ?? []).map(({ quantity, unitPrice }) => quantity * (unitPrice ?? 0)),
    ),
  validate: (values, stage) => [
    ...checkPrices(values),
    ...checkSource(values),
    ...checkReturn(values),
    ...checkUse(values, stage),
  ],
  async warn(_context, { source, donationId, expenseRecordId, totalMoney, isJoinInventoryManage }) {
    if (donationId || expenseRecordId || !totalMoney) return [];
    if (!isJoinInventoryManage) return ['不纳入库存，又没有关联捐赠或采购支出，这张单据只作记录，不改变库存和账目'];
    return source === 'Return' || source === 'Opening'
      ? []
      : ['没有关联捐赠或采购支出，这些物品将记为原有的资产，不计入收入'];
  },
  admit: checkGoodsSource,
  overruns: (context, rows, isSubmitted) => overrunsOfGoodsIn(context, { rows, isSubmitted }),
  brief: briefOnGoodsIn,
  applyEffect: bookGoodsIn,
  async undoEffect(context, rows) {
    await checkGoodsVoid(context, rows);
    await refuseIfDrawnOn(context, rows);
    await unbookGoods(context, rows);
  },
});

const batchIdsOf = (outs: Out[]): string[] =>
  outs.flatMap(({ items }) => items ?? []).map(({ inventoryInItemId }) => inventoryInItemId);

/** Each line takes its name and its cost from its batch. */
async function priceLines(context: Context, { values, changed }: Change<typeof inventoryOut>): Promise<Partial<Out>> {
  if (!changed.has('items')) return {};
  const stock = await stockOf(context, { ids: batchIdsOf([values]) });
  const items = (values.items ?? []).map((line, index) => {
    const batch = stock.find(({ id }) => id === line.inventoryInItemId);
    if (!batch) throw invalidField('items', `物品第 ${index + 1} 行：库存里没有这个批次，它可能已作废`);
    if (line.quantity > batch.received)
      throw invalidField(
        'items',
        `物品第 ${index + 1} 行：这批${batch.goods}一共只有 ${batch.received}${batch.unit ?? ''}`,
      );
    return {
      ...line,
      goods: batch.goods,
      brand: batch.brand,
      unit: batch.unit,
      batchCode: batch.code,
      money: line.quantity * batch.unitPrice,
    };
  });
  return {
    items,
    ...summaryOf(
      items,
      items.map(({ money }) => money),
    ),
  };
}

/** A batch arrives once and then only falls, so it is never negative on any date if none leaves early and the total fits. */
async function refuseShortage(context: Context, outs: (Out & { id: string })[]): Promise<void> {
  await lockStock(context);
  const stock = await stockOf(context, { ids: batchIdsOf(outs), except: outs.map(({ id }) => id) });
  const asked = new Map<string, number>();
  for (const { date, items } of outs) {
    for (const { inventoryInItemId, goods, quantity } of items ?? []) {
      const batch = stock.find(({ id }) => id === inventoryInItemId);
      if (!batch) throw conflict(`库存里已没有这批${goods}，它的入库单可能已作废`);
      if (date < batch.date) throw conflict(`这批${goods}是 ${batch.date} 入库的，出库日期不能更早`);
      const total = (asked.get(batch.id) ?? 0) + quantity;
      const held = batch.reserved > 0 ? `（另有 ${batch.reserved} 已被审批中的出库单占用）` : '';
      if (total > batch.balance - batch.reserved)
        throw conflict(
          `库存不足：${batch.code} 的${goods}可用 ${batch.balance - batch.reserved}${held}，这次要出 ${total}`,
        );
      asked.set(batch.id, total);
    }
  }
}

async function checkIssues(context: Context, rows: Row<typeof inventoryOut>[]): Promise<void> {
  for (const { purpose, projectId } of rows) {
    if (purpose === 'Distribute' && !projectId) throw invalidField('projectId', NO_PROJECT);
    if (projectId) refuseUnlessLive(await projectOf(context, projectId, true));
  }
  await refuseShortage(context, rows);
  await checkGoodsUse(context, rows);
}

async function refuseIfCameBack({ tx }: Context, rows: Row<typeof inventoryOut>[]): Promise<void> {
  const ids = rows.map(({ id }) => id);
  const returns = await tx
    .select({ code: inventoryIns.code })
    .from(inventoryIns)
    .where(and(isAnyOf(inventoryIns.inventoryOutId, ids), inArray(inventoryIns.auditPhase, [...RESERVING, 'Approved'])))
    .limit(5);
  if (returns.length > 0)
    throw conflict(`入库单 ${listed(returns.map(({ code }) => code))} 退回了其中的物品，请先撤回或作废它们`);
}

export const inventoryOutType = recordType(inventoryOut, inventoryOuts, {
  pickableAmong: (among) => (among === 'Approved' ? eq(inventoryOuts.isApproved, true) : undefined),
  titleAmong: sql`concat_ws(' ', ${inventoryOuts.code}, ${inventoryOuts.date}, ${inventoryOuts.goods})`,
  derive: priceLines,
  // A returned record still holds its stock, so an edit may not take more than there is.
  check: (context, { before, values }) =>
    before?.auditPhase === 'Returned' ? refuseShortage(context, [{ ...values, id: before.id }]) : undefined,
  admit: checkIssues,
  overruns: (context, rows, isSubmitted) => overrunsOfGoods(context, { rows, isSubmitted }),
  brief: briefOnGoods,
  async applyEffect(context, rows) {
    await checkIssues(context, rows);
    await bookGoodsOut(context, rows);
  },
  async undoEffect(context, rows) {
    await checkGoodsVoid(context, rows);
    await unbookGoods(context, rows);
    // That took the books' lock, under which a return is admitted.
    await refuseIfCameBack(context, rows);
  },
  async warn(context, row) {
    const stock = row.purpose === 'WriteOff' ? [] : await stockOf(context, { ids: batchIdsOf([row]) });
    return stock
      .filter(({ expiryDate }) => expiryDate && expiryDate < row.date)
      .map(({ goods, expiryDate }) => `这批${goods}的保质期只到 ${expiryDate}，出库时已过期`);
  },
});
