import type { AgreementKind } from './agreement';

// What an agreement's template may name. Foundations' templates hold these names, so none may be renamed or dropped.

const TEXTS = [
  '甲方名称',
  '甲方信用代码',
  '甲方负责人',
  '甲方地址',
  '乙方名称',
  '乙方信用代码',
  '乙方负责人',
  '乙方地址',
  '乙方联系人',
  '乙方联系电话',
  '收款户名',
  '收款开户行',
  '收款账号尾号',
  '项目名称',
  '项目编号',
  '合同编号',
  '项目地点',
  '项目背景',
  '项目目标',
  '开始日期',
  '结束日期',
  '协议金额',
  '协议金额大写',
  '其他约定',
] as const;
const OF_ADDENDUM = ['原协议编号', '变更编号', '变更日期', '变更原因'] as const;

/** Each repeats a table's row or some paragraphs, with these names inside it. */
const LISTS = {
  预算明细: ['序号', '预算项', '类别', '数量', '单位', '单价', '金额', '金额大写', '说明'],
  拨款计划: ['期次', '拨款日期', '金额', '金额大写', '拨款条件'],
  项目指标: ['序号', '指标', '目标值', '单位'],
  报告安排: ['序号', '报告', '应提交日'],
} as const;
const LISTS_OF_ADDENDUM = { 变更内容: ['序号', '变更事项', '变更前', '变更后'] } as const;

type ValuesOf<Texts extends readonly string[], Lists extends Record<string, readonly string[]>> = Record<
  Texts[number],
  string
> & { [List in keyof Lists]: Record<Lists[List][number], string>[] };
export type AgreementValues = ValuesOf<typeof TEXTS, typeof LISTS>;
export type AddendumValues = ValuesOf<typeof OF_ADDENDUM, typeof LISTS_OF_ADDENDUM>;

export const placeholders: Record<
  AgreementKind,
  { texts: readonly string[]; lists: Record<string, readonly string[]> }
> = {
  Main: { texts: TEXTS, lists: LISTS },
  Addendum: { texts: [...TEXTS, ...OF_ADDENDUM], lists: { ...LISTS, ...LISTS_OF_ADDENDUM } },
};
