import { readFileSync } from 'node:fs';
import * as xlsx from '@e965/xlsx';
import { album } from '@/domain/cms/album';
import { category } from '@/domain/cms/category';
import { anchor } from '@/domain/cms/site';
import { customForm } from '@/domain/forms/custom-form';
import { questionTopic } from '@/domain/help/question';
import { inventoryIn } from '@/domain/office/inventory';
import { fieldsOf, type Declaration } from '@/domain/records/declaration';
import type { Field } from '@/domain/records/fields';
import { creditCodeCheck } from '@/domain/values/credit-code';
import { activitySamples } from './activity-samples';
import { callSamples } from './calls';
import { payrollSamples } from './payroll-samples';
import { peopleParticulars, peopleSamples } from './people-samples';
import { financeParticulars, financeSamples } from './finance-samples';
import { png } from './pictures';
import { projectSamples } from './project-samples';

export const fixturePath = (name: string) => new URL(`../fixtures/${name}`, import.meta.url).pathname;
export const fixture = (name: string) => readFileSync(fixturePath(name));

export function rowsOf(workbook: Buffer): any[][] {
  const book = xlsx.read(workbook);
  return xlsx.utils.sheet_to_json(book.Sheets[book.SheetNames[0]!]!, { header: 1, defval: null });
}

let serial = 1000;

/** Well formed, and in a range that no registry issues. */
export function creditCode(no = ++serial) {
  const body = `52000000MJ${String(no).padStart(7, '0')}`;
  return body + creditCodeCheck(body);
}

const newPartner = async ({ addPartnerUnit }: any) => ({ organizationUnitId: await addPartnerUnit(`伙伴${++serial}`) });

function valueOf(field: Field, no: number) {
  if (field.internal) return undefined;
  if (field.kind === 'text' && field.region) return no % 2 ? '江苏省苏州市姑苏区' : '北京市东城区';
  if (field.kind === 'text') return field.format || field.sensitive ? undefined : `样例${no}`;
  if (field.kind === 'richText') return `<p>样例<strong>${no}</strong></p>`;
  if (field.kind === 'money' || field.kind === 'decimal') return no + 0.25;
  if (field.kind === 'instant') return `${new Date(Date.UTC(2020, 0, no)).toISOString().slice(0, 10)}T07:30:00+08:00`;
  if (field.kind === 'integer')
    return field.max === undefined || no <= field.max ? no : field.max - (no % (field.max - (field.min ?? 0) + 1));
  if (field.kind === 'date') return new Date(Date.UTC(2020, 0, no)).toISOString().slice(0, 10);
  if (field.kind === 'choice') return Object.keys(field.choices)[no % Object.keys(field.choices).length];
  return undefined;
}

/** What cannot be guessed from a declaration. */
const PARTICULARS: Record<string, (no: number, foundation: any) => object> = {
  organizationUnit: () => ({ organizationType: 'Partner' }),
  partnerInvite: (no) => ({ organizationType: 'Partner', mobile: `1390000${no}`.slice(0, 11) }),
  partnerApplication: (no) => ({
    creditCode: creditCode(no),
    mobilePhone: '13800000000',
    contactMobilePhone: '13800000000',
    // An admitted partner's account is changed by another record.
    payeeName: null,
    payeeBankName: null,
    payeeBankAccount: null,
  }),
  customForm: () => ({ formType: 'General', fields: [{ key: 'why', label: '理由', type: 'Text' }] }),
  dataDictionary: () => ({ isParent: true }),
  user: (no) => ({ userName: `user${no}`, password: 'a-long-password' }),
  permissionDefinition: () => ({ permissionDefinitionScopes: ['Foundation'] }),
  nodePreset: (_no, foundation) => ({ subjects: [foundation.role('财务')], deadlineHours: 24 }),
  auditFlow: (_no, foundation) => ({ nodes: [{ desc: '复核', subjects: [foundation.role('财务')] }] }),
  travel: (_no, { admin }) => ({ travelers: [admin.id] }),
  carSubsidy: (no) => ({ plateNo: `苏E0${no}` }),
  inventoryIn: (no, { admin }) => ({
    keeperUserId: admin.id,
    source: no % 2 ? 'Opening' : 'Purchase',
    purpose: null,
    items: [{ goods: `书包${no}`, quantity: 10, unitPrice: 80.5 }],
  }),
  ...peopleParticulars,
  cmsCategory: (no) => ({ code: `c${no}` }),
  cmsAnchor: (no) => ({ name: `a${no}` }),
  friendLink: (no) => ({ link: `https://example.org/${no}` }),
  ...financeParticulars,
};

/** Valid input that differs from every earlier sample. */
export function sampleOf(record: Declaration, foundation: unknown): Record<string, any> {
  const no = ++serial;
  const guessed = fieldsOf(record).flatMap(([name, field]) =>
    field.computed || valueOf(field, no) === undefined ? [] : [[name, valueOf(field, no)]],
  );
  return { ...Object.fromEntries(guessed), ...PARTICULARS[record.name]?.(no, foundation) };
}

const made = async (record: Declaration, foundation: any) =>
  (await foundation.admin.call(`${record.service}/Create`, sampleOf(record, foundation))).id;

/** The call that a record needs before it may be deleted. */
export const BEFORE_DELETE: Record<string, string> = { cmsContent: 'MoveToTrash' };

/** What must exist before a sample can be submitted. The reviewer is a 秘书长. */
const PREREQUISITES: Record<string, (foundation: any, reviewer: any) => Promise<object>> = {
  partnerApplication: newPartner,
  bankChange: async (foundation) => ({ ...(await newPartner(foundation)), payeeBankAccount: '6222000011112222' }),
  orgComment: async (foundation) => ({ ...(await newPartner(foundation)), score: 4 }),
  async formAnswer(foundation) {
    const { id } = await foundation.admin.call('CustomForm/Create', sampleOf(customForm, foundation));
    return { answers: { formId: id, values: { why: `样例${++serial}` } } };
  },
  cmsContent: async (foundation) => ({ categoryId: await made(category, foundation) }),
  comment: async (foundation) => ({ hostType: 'Album', hostId: await made(album, foundation) }),
  swiper: async (foundation) => ({
    cmsAnchorId: await made(anchor, foundation),
    image: (await foundation.admin.upload('Attachment/UploadToTemp', { 'a.png': await png() })).items[0].id,
  }),
  engagement: async (foundation) => ({
    userId: (await (foundation.auditor ??= foundation.hire('auditor', ['审计师']))).id,
  }),
  question: async (foundation) => ({ topicId: await made(questionTopic, foundation) }),
  ...activitySamples,
  ...callSamples,
  ...payrollSamples,
  ...projectSamples,
  ...financeSamples,
  ...peopleSamples,
  async inventoryOut(foundation, reviewer) {
    const { admin } = foundation;
    const { id, items } = await admin.call('InventoryInForm/Create', sampleOf(inventoryIn, foundation));
    await admin.call('InventoryInForm/StartAudit', { id });
    const { taskId } = await reviewer.call('InventoryInForm/GetStatus', { audit: id });
    await reviewer.call('InventoryInForm/Audit', { id, taskId, action: 'Pass' });
    return { purpose: 'OwnUse', items: [{ inventoryInItemId: items[0].id, quantity: 1 }] };
  },
};

export async function completeSampleOf(
  record: Declaration,
  foundation: unknown,
  reviewer: unknown,
): Promise<Record<string, any>> {
  const needed = await PREREQUISITES[record.name]?.(foundation, reviewer);
  return { ...sampleOf(record, foundation), ...needed };
}
