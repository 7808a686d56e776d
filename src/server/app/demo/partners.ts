import { defaultQuestions } from '@/domain/forms/custom-form';
import type { Question } from '@/domain/forms/question';
import { creditCodeCheck } from '@/domain/values/credit-code';
import { commentType } from '@/server/organisations/comments';
import { inviteType } from '@/server/organisations/invites';
import { unitType } from '@/server/organisations/units';
import { customFormType, formAnswerType } from '@/server/platform/forms/custom-forms';
import { Stage } from './stage';

/** Well formed, and in a range that no registry issues. */
export const madeUpCode = (no: number): string => `52000000MJ000000${no}${creditCodeCheck(`52000000MJ000000${no}`)}`;

const profile = (displayName: string, no: number, contactName: string, regionName: string) => ({
  displayName,
  regionName,
  contactName,
  creditCode: madeUpCode(no),
  legalForm: 'SocialService' as const,
  registrationAuthority: '示例民政局',
  principalName: contactName,
  mobilePhone: `1380000000${no}`,
  contactMobilePhone: `1380000000${no}`,
  address: `示例路 ${no} 号`,
  payeeName: displayName,
  payeeBankName: '示例银行',
  payeeBankAccount: `622200000000000567${no}`,
});

/** The partner that the demo's partner account belongs to. */
export async function addDemoPartner(stage: Stage): Promise<number> {
  const { id } = await stage.create('admin', unitType, {
    ...profile('示例社工服务中心（虚构）', 1, '何青', '江苏省苏州市姑苏区'),
    introduction: '在社区里为流动儿童提供课后陪伴和家庭支持。',
  });
  return Number(id);
}

const SURVEY: Question[] = [
  { key: 'region', label: '主要服务地区', type: 'Region', required: true },
  {
    key: 'needs',
    label: '最需要的支持',
    type: 'Choices',
    required: true,
    options: ['财务管理', '筹款', '传播', '项目设计'],
  },
  { key: 'budget', label: '明年的预算', type: 'Money' },
  { key: 'wishes', label: '对基金会的建议', type: 'LongText' },
];

export async function playPartners(stage: Stage, partnerUnitId: number): Promise<void> {
  stage.daysAgo(60);
  await stage.create(
    'officer',
    unitType,
    profile('示例乡村阅读促进会（虚构）', 2, '杨帆', '云南省大理白族自治州大理市'),
  );
  await stage.create('officer', commentType, {
    organizationUnitId: partnerUnitId,
    score: 4,
    content: '团队稳定，报告按时，票据整理还可以更细。',
  });
  const form = await stage.create('officer', customFormType, {
    name: '机构概况',
    formType: 'PartnerApply',
    fields: defaultQuestions.PartnerApply,
  });

  stage.daysAgo(15);
  const survey = await stage.create('officer', customFormType, {
    name: '伙伴年度需求调查',
    description: '用来安排明年的培训，约需三分钟。',
    isOpenToPartners: true,
    fields: SURVEY,
  });
  const values = {
    region: { codes: ['32', '3205', '320508'] },
    needs: ['筹款', '传播'],
    budget: 860_000,
    wishes: '希望多一些同行交流。',
  };
  await stage.create('partner', formAnswerType, {
    title: '示例社工服务中心（虚构）',
    answers: { formId: String(survey.id), values },
  });

  stage.daysAgo(4);
  const applying = profile('示例山区助学协会（虚构）', 3, '罗小雨', '贵州省毕节市大方县');
  const invite = await stage.create('officer', inviteType, {
    organizationName: applying.displayName,
    mobile: applying.mobilePhone,
  });
  await stage.create('officer', inviteType, {
    organizationName: '示例助老服务社（虚构）',
    emailAddress: 'hello@example.org',
    content: '期待与贵机构合作。',
  });
  const answers = {
    formId: String(form.id),
    values: {
      staffCount: 6,
      lastYearIncome: 420_000,
      pastProjects: [{ name: '暑期夏令营', funder: '示例企业', money: 80_000 }],
    },
  };
  await stage.apply(String(invite.id), { ...applying, answers, surname: '罗', name: '小雨', userName: 'luoxiaoyu' });
}
