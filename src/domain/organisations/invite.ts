import { z } from 'zod';
import { ORGANISATION_HEADINGS, organizationTypes, organizationUnit } from '../identity/organization-unit';
import { APPLY_PATH } from '../identity/sign-in';
import { byId } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f, words } from '../records/fields';
import { chinaDate } from '../values/dates';
import { readEmail, readMobile } from '../values/text';
import { appCall, noInput } from '../wire/call';

export const INVITE_DAYS = 14;

export const partnerInvite = defineRecord({
  name: 'partnerInvite',
  label: '伙伴邀请',
  service: 'PartnerInvite',
  permission: 'Pages.PartnerInvite',
  tenantWide: true,
  fields: {
    organizationName: f.text('机构名称', {
      required: true,
      aliases: ORGANISATION_HEADINGS,
    }),
    organizationType: f.choice('类型', organizationTypes, { required: true, default: 'Partner' }),
    emailAddress: f.text('邮箱', {
      format: readEmail,
      hint: '邮箱和手机至少填一个。设置了邮件服务时会自动发出邀请',
      aliases: [words('电子 联系 机构 负责', '邮箱 邮件 邮箱地址'), '邮件', 'email', 'e-mail'],
    }),
    mobile: f.text('手机', {
      identifier: true,
      format: readMobile,
      aliases: [words('手机 联系 负责', '手机 手机号 电话 电话号'), '电话'],
    }),
    expiryDate: f.date('有效期至', { hint: `不填则为 ${INVITE_DAYS} 天`, aliases: ['有效期', '截止日期'] }),
    content: f.longText('邀请的话', { maxLength: 2000, aliases: ['内容', '邀请内容', '留言'] }),
    inviteCode: f.text('邀请码', { computed: true, required: true }),
    hasUsed: f.boolean('已使用', { computed: true }),
    sentDate: f.date('邮件发出日期', { computed: true }),
    organizationUnitId: f.ref('机构', organizationUnit, { computed: true }),
  },
  title: 'organizationName',
  search: ['emailAddress', 'mobile', 'inviteCode'],
  filters: {
    organizationName: 'contains',
    organizationType: 'equals',
    emailAddress: 'contains',
    mobile: 'contains',
    content: 'contains',
    hasUsed: 'equals',
  },
  unique: [['inviteCode']],
  import: { needs: ['organizationName'] },
});

/** The last day counts. */
export const hasExpired = ({ expiryDate }: { expiryDate: string | null }, now: Date): boolean =>
  expiryDate !== null && expiryDate < chinaDate(now);

// In the fragment, which browsers keep out of requests, and so out of logs and referrers.
export const inviteLink = (code: string): string => `${APPLY_PATH}#code=${code}`;
export const applicationLink = (token: string): string => `${APPLY_PATH}#token=${token}`;

const call = appCall(partnerInvite.service);

export const inviteCalls = {
  send: call('POST', 'Send', byId(partnerInvite), z.null()),
  /** For an applicant who has lost the way back to their application. Earlier links stop working. */
  reissueLink: call('POST', 'ReissueLink', byId(partnerInvite), z.object({ link: z.string() })),
  testQueue: call('POST', 'TestEasyNetQ', noInput, z.object({ isHandled: z.boolean(), milliseconds: z.int() })),
};
