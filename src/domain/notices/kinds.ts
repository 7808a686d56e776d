/** The words that stand for a value in a template, written `{申请人}`. */
export const placeholders = {
  type: '单据类型',
  title: '名称',
  code: '编号',
  applicant: '申请人',
  node: '节点',
  /** Who caused the notice. */
  actor: '操作人',
  opinion: '意见',
  foundation: '基金会',
  organization: '机构',
  inviteCode: '邀请码',
  date: '日期',
  project: '项目',
  car: '车牌',
  driver: '司机',
  cause: '原因',
  money: '金额',
  source: '来源单据',
  step: '待办事项',
  message: '留言',
} as const;
export type Placeholder = keyof typeof placeholders;

interface NoticeKind {
  label: string;
  offers: readonly Placeholder[];
  /** What is sent until the tenant writes a template of its own. */
  title: string;
  content: string;
}

const RECORD = ['type', 'title', 'code', 'applicant'] as const;
const AT_NODE = [...RECORD, 'node'] as const;
const DECISION = [...RECORD, 'actor', 'opinion'] as const;
const ITEM = ['type', 'title', 'code'] as const;
const APPLICATION = ['foundation', 'organization', 'opinion'] as const;
const MESSAGE = ['type', 'title', 'actor', 'message'] as const;
const NAMED = '{单据类型}“{名称}”（{编号}）';

export const noticeKinds = {
  TaskAssigned: {
    label: '新的审批任务',
    offers: AT_NODE,
    title: '请审批：{名称}',
    content: `{申请人}提交的${NAMED}已到“{节点}”，等您审批。`,
  },
  Urged: {
    label: '催办',
    offers: [...AT_NODE, 'actor'],
    title: '催办：{名称}',
    content: `{操作人}请您尽快审批${NAMED}。`,
  },
  TaskOverdue: {
    label: '审批超时',
    offers: AT_NODE,
    title: '已超时：{名称}',
    content: `${NAMED}在“{节点}”已超过审批时限，请尽快处理。`,
  },
  Returned: {
    label: '申请被退回',
    offers: DECISION,
    title: '已退回：{名称}',
    content: `{操作人}退回了您的${NAMED}：{意见}`,
  },
  Rejected: {
    label: '申请被拒绝',
    offers: DECISION,
    title: '已拒绝：{名称}',
    content: `{操作人}拒绝了您的${NAMED}：{意见}`,
  },
  Approved: { label: '申请已通过', offers: DECISION, title: '已通过：{名称}', content: `您的${NAMED}已通过审批。` },
  Voided: {
    label: '记录被作废',
    offers: DECISION,
    title: '已作废：{名称}',
    content: `{操作人}作废了您的${NAMED}：{意见}`,
  },
  ApplicantLeft: {
    label: '申请人无法再办',
    offers: RECORD,
    title: '待交接：{名称}',
    content: `${NAMED}已退回，但申请人{申请人}已停用或无权再办。请把它交接给同事，或者撤回。`,
  },
  HandedOver: {
    label: '申请被交接',
    offers: DECISION,
    title: '交给您办理：{名称}',
    content: `{操作人}把{申请人}的${NAMED}交给您继续办理。`,
  },
  CopiedTo: { label: '抄送', offers: RECORD, title: '抄送：{名称}', content: `{申请人}的${NAMED}抄送给您，请知悉。` },
  Blocked: {
    label: '缺少审批人',
    offers: AT_NODE,
    title: '待指派审批人：{名称}',
    content: `${NAMED}在“{节点}”缺少审批人，请改派。`,
  },
  DraftWaiting: {
    label: '草稿待提交',
    offers: [...ITEM, 'source'],
    title: '{单据类型}待提交：{名称}',
    content: `${NAMED}已由{来源单据}生成，请核对后提交。`,
  },
  StepWaiting: {
    label: '等待办理',
    offers: [...ITEM, 'step'],
    title: '待{待办事项}：{名称}',
    content: '{单据类型}“{名称}”等您{待办事项}。',
  },
  Paid: {
    label: '已付款',
    offers: [...ITEM, 'money', 'date'],
    title: '已付款：{名称}',
    content: '{单据类型}“{名称}”的 {金额} 已于 {日期} 付出，请留意到账。',
  },
  PaymentChanged: {
    label: '付款有变',
    offers: [...ITEM, 'cause'],
    title: '付款有变：{名称}',
    content: '{单据类型}“{名称}”：{原因}。',
  },
  RefundDue: {
    label: '结余待退回',
    offers: [...ITEM, 'money'],
    title: '请退回结余：{名称}',
    content: `${NAMED}有结余 {金额}，请退回基金会的账户。`,
  },
  Concerned: {
    label: '与您有关的变动',
    offers: [...ITEM, 'cause'],
    title: '{单据类型}有新情况：{名称}',
    content: '{单据类型}“{名称}”：{原因}。',
  },
  Mentioned: {
    label: '留言中 @ 我',
    offers: MESSAGE,
    title: '{操作人} @ 了您：{名称}',
    content: '{操作人}在{单据类型}“{名称}”的讨论中提到您：{留言}',
  },
  Answered: {
    label: '留言被回复',
    offers: MESSAGE,
    title: '{操作人}回复了您：{名称}',
    content: '{操作人}回复了您在{单据类型}“{名称}”下的留言：{留言}',
  },
  Discussed: {
    label: '新的留言',
    offers: MESSAGE,
    title: '新留言：{名称}',
    content: '{操作人}在{单据类型}“{名称}”下留言：{留言}',
  },
  CarAssigned: {
    label: '已派车',
    offers: ['title', 'code', 'date', 'car', 'driver'],
    title: '已派车：{名称}',
    content: '您 {日期} 去“{名称}”的用车申请（{编号}）已派车：{车牌}，司机{司机}。',
  },
  ItemOverdue: {
    label: '借用逾期',
    offers: ['title', 'code', 'date'],
    title: '请归还：{名称}',
    content: '您借用的“{名称}”（{编号}）应于 {日期} 归还，现已逾期。',
  },
  ActivityCancelled: {
    label: '活动取消',
    offers: ['title', 'date'],
    title: '活动取消：{名称}',
    content: '您报名的“{名称}”（{日期}）已取消。',
  },
  ActivityMoved: {
    label: '活动改期',
    offers: ['title', 'date'],
    title: '活动改期：{名称}',
    content: '您报名的“{名称}”改在 {日期} 开始。不能参加的，请取消报名。',
  },
  ProjectInvited: {
    label: '项目邀请',
    offers: ['title', 'date'],
    title: '项目邀请：{名称}',
    content: '基金会邀请贵机构申报“{名称}”，{日期} 截止。',
  },
  DiligenceNotice: {
    label: '尽调通知',
    offers: ['title', 'type', 'date'],
    title: '{名称}',
    content: '基金会将对贵机构开展{单据类型}，计划日期：{日期}。',
  },
  DutyDue: {
    label: '报告到期',
    offers: ['project', 'title', 'date'],
    title: '请提交：{项目} {名称}',
    content: '项目“{项目}”的{名称}应于 {日期} 前提交。',
  },
  Rectify: {
    label: '整改要求',
    offers: ['project', 'opinion', 'date'],
    title: '整改要求：{项目}',
    content: '{意见}\n整改期限：{日期}',
  },
  ProjectClosed: {
    label: '项目结项',
    offers: ['project', 'date'],
    title: '已结项：{项目}',
    content: '项目“{项目}”已于 {日期} 结项，可以查看结项报告。',
  },
  PartnerInvite: {
    label: '伙伴邀请',
    offers: ['foundation', 'organization', 'inviteCode', 'date', 'opinion'],
    title: '{基金会}邀请您成为合作伙伴',
    content: '{机构}：\n{基金会}邀请贵机构申请成为合作伙伴。邀请码是 {邀请码}，{日期} 之前有效。\n{意见}',
  },
  ApplicationReceived: {
    label: '加入申请已收到',
    offers: APPLICATION,
    title: '{基金会}已收到贵机构的加入申请',
    content: '{机构}：\n申请已提交，正在审核。请保留下面的链接，用它可以查看进度。',
  },
  ApplicationReturned: {
    label: '加入申请需修改',
    offers: APPLICATION,
    title: '请修改向{基金会}提交的加入申请',
    content: '{机构}：\n申请需要修改：{意见}\n请打开下面的链接，改好后重新提交。',
  },
  ApplicationRefused: {
    label: '加入申请未通过',
    offers: APPLICATION,
    title: '向{基金会}提交的加入申请未通过',
    content: '{机构}：\n申请未通过：{意见}\n如需再次申请，请打开下面的链接。',
  },
  PartnerAdmitted: {
    label: '加入申请已通过',
    offers: ['foundation', 'organization'],
    title: '欢迎成为{基金会}的合作伙伴',
    content: '{机构}：\n加入申请已通过，现在可以用申请时设置的账号和密码登录。',
  },
  CallNews: {
    label: '征集申请的进展',
    offers: ['foundation', 'title', 'code', 'cause'],
    title: '申请有新进展：{名称}',
    content: '贵机构向{基金会}“{名称}”提交的申请（{编号}）{原因}',
  },
  ExpertInvited: {
    label: '邀请专家评审',
    offers: ['foundation', 'title'],
    title: '{基金会}请您评审：{名称}',
    content: '{基金会}请您担任“{名称}”的评审专家。下面的链接只供您本人使用，出结果后失效。',
  },
  JobFailed: {
    label: '后台任务没有完成',
    offers: ['title', 'date', 'actor'],
    title: '没有完成：{名称}',
    content:
      '{操作人}在 {日期} 开始的“{名称}”没有完成，也没有留下任何改动，需要再做一次。原因在本人的“后台任务”保留一天。',
  },
  MailTrouble: {
    label: '邮件发送失败',
    offers: ['cause'],
    title: '有邮件没有发出',
    content: '{原因}\n站内通知不受影响。同一个问题不再重复提醒，请到“外部服务”查看。',
  },
  ChatTrouble: {
    label: '办公软件发送失败',
    offers: ['cause'],
    title: '办公软件那边出了问题',
    content: '{原因}\n审批不受影响，没发出的消息会自动重发。同一个问题不再重复提醒。',
  },
  BookSynced: { label: '通讯录有变化', offers: ['cause'], title: '通讯录有变化', content: '{原因}' },
  UpkeepTrouble: {
    label: '备份或核验异常',
    offers: ['title', 'date'],
    title: '每日{名称}有异常',
    content: '{日期} 的每日{名称}没有完成，或发现了问题。请到“备份与核验”查看原因。',
  },
  CheckupTrouble: {
    label: '运行状况异常',
    offers: ['title', 'cause'],
    title: '请处理：{名称}',
    content: '{原因}\n同一个问题不再重复提醒，请到“备份与核验”查看。',
  },
} as const satisfies Record<string, NoticeKind>;

export type NoticeKindName = keyof typeof noticeKinds;
export type NoticeValues<Kind extends NoticeKindName> = Record<(typeof noticeKinds)[Kind]['offers'][number], string>;

export const noticeKindLabels = Object.fromEntries(
  Object.entries(noticeKinds).map(([name, { label }]) => [name, label]),
) as Record<NoticeKindName, string>;

const MARK = /[{｛]([^{}｛｝\n]{1,20})[}｝]/g;

const offeredBy = (kind: NoticeKindName, word: string): Placeholder | undefined =>
  noticeKinds[kind].offers.find((name) => placeholders[name] === word.trim());

export const unknownPlaceholders = (kind: NoticeKindName, template: string): string[] =>
  [...template.matchAll(MARK)].filter(([, word = '']) => !offeredBy(kind, word)).map(([mark]) => mark);

/** In one pass, so that a brace in a value is only text. */
export function fillIn(kind: NoticeKindName, template: string, values: Partial<Record<Placeholder, string>>): string {
  return template
    .replace(MARK, (mark, word: string) => {
      const name = offeredBy(kind, word);
      return name ? (values[name] ?? '') : mark;
    })
    .trim();
}
