import { z } from 'zod';
import { byId, callsOf } from '../records/calls';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { appCall, noInput } from '../wire/call';
import { integerId, listOf, uuid } from '../wire/params';

/** A node of the tree: a dictionary (`isParent`), or one of a dictionary's values. */
export const dataDictionary = defineRecord({
  name: 'dataDictionary',
  label: '数据字典',
  service: 'DataDictionary',
  permission: 'Pages.DataDictionaries',
  tenantWide: true,
  pickable: 'directory',
  fields: {
    displayName: f.text('名称', { required: true, maxLength: 100 }),
    key: f.text('键', { maxLength: 100, hint: '接口调用时使用，不填则自动生成，保存后不能修改' }),
    parentId: f.ref('上级', 'dataDictionary'),
    isParent: f.boolean('是字典'),
    displayOrder: f.integer('排序', { default: 0, hint: '小的排在前面' }),
    isActive: f.boolean('启用', { default: true, hint: '停用后不能再选，已经选了它的记录不受影响' }),
    isStatic: f.boolean('内置', { computed: true }),
    /** Chosen in a custom form's answers, which no foreign key guards. */
    isUsedInAnswers: f.boolean('已用于表单', { computed: true, internal: true }),
  },
  title: 'displayName',
  search: ['key'],
  filters: {
    displayName: 'contains',
    key: 'equals',
    parentId: 'equals',
    isParent: 'equals',
    isActive: 'equals',
    displayOrder: 'equals',
  },
  customFilters: { parentKey: f.text('上级的键') },
  sorting: 'displayOrder asc',
  unique: [['key']],
});
export type DictionaryEntry = Dto<typeof dataDictionary>;

/** The dictionaries that every tenant starts with, and that declarations may name. */
export const builtInDictionaries = {
  ServiceField: {
    label: '服务领域',
    values: '教育助学 儿童关爱 助老 助残 医疗救助 乡村发展 社区服务 环境保护 灾害救援 文化艺术 其他',
  },
  ServiceType: { label: '服务类型', values: '资金资助 物资发放 课业辅导 心理支持 医疗服务 探访慰问 培训 其他' },
  GuardianRelation: { label: '监护人关系', values: '父亲 母亲 祖父母 外祖父母 兄姐 其他亲属 福利机构 其他' },
  Nation: {
    label: '民族',
    values: `汉族 蒙古族 回族 藏族 维吾尔族 苗族 彝族 壮族 布依族 朝鲜族 满族 侗族 瑶族 白族 土家族 哈尼族 哈萨克族 傣族 黎族
      傈僳族 佤族 畲族 高山族 拉祜族 水族 东乡族 纳西族 景颇族 柯尔克孜族 土族 达斡尔族 仫佬族 羌族 布朗族 撒拉族 毛南族 仡佬族
      锡伯族 阿昌族 普米族 塔吉克族 怒族 乌孜别克族 俄罗斯族 鄂温克族 德昂族 保安族 裕固族 京族 塔塔尔族 独龙族 鄂伦春族 赫哲族
      门巴族 珞巴族 基诺族 其他`,
  },
} as const;

/** A field that holds one value of a built-in dictionary. */
export function dictionaryField<const O extends { required?: boolean; followUp?: boolean; hint?: string }>(
  label: string,
  dictionary: keyof typeof builtInDictionaries,
  options?: O,
): NoInfer<O> & { kind: 'ref'; label: string; to: 'dataDictionary'; dictionary: string } {
  return { ...f.ref(label, dataDictionary), ...(options as O), dictionary };
}

/** Only tenant 1 holds it. */
export const SYNC_PERMISSION = 'Pages.DataDictionarySync';
/** The service has two names, and both answer the standard calls. */
export const PLURAL_SERVICE = 'DataDictionaries';

const call = appCall(dataDictionary.service);
const entry = callsOf(dataDictionary).get.output;
const byKey = z.object({ key: z.string() });

export const dictionaryCalls = {
  getForEdit: call('GET', 'GetForEdit', byId(dataDictionary), entry),
  getTree: call('GET', 'GetTree', noInput, listOf(entry)),
  getAllRoot: call('GET', 'GetAllRoot', noInput, listOf(entry)),
  getListByParentId: call('GET', 'GetListByParentId', z.object({ parentId: uuid.optional() }), listOf(entry)),
  getByKey: call('GET', 'GetDataDictionaryByKey', byKey, entry),
  getValues: call(
    'GET',
    'GetDataDictionaryListByKey',
    byKey.extend({ includeRetired: z.boolean().optional() }),
    listOf(entry),
  ),
  syncToTenant: call(
    'POST',
    'SyncToTenant',
    z.object({
      id: uuid.optional().describe('One dictionary; all of them if left out'),
      tenantId: integerId.optional().describe('One tenant; every other active one if left out'),
    }),
    z.object({ tenantCount: z.int(), addedCount: z.int() }),
  ),
};
