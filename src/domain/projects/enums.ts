export const projectTypes = { External: '外部项目', Internal: '内部项目' } as const;
export type ProjectType = keyof typeof projectTypes;

export const stages = {
  ProjectApproval: '已立项',
  ProgressReport: '进展中',
  SummaryReport: '已总结',
  Closed: '已结项',
  Termination: '已终止',
} as const;
export type Stage = keyof typeof stages;

export const completions = { AllComplete: '全部完成', PartialComplete: '部分完成', NotComplete: '未完成' } as const;
export const adjustFlags = { None: '立项版本', Adjust: '变更中', Complete: '已变更' } as const;

export const dutyStates = {
  NoTask: '无需提交',
  None: '未提交',
  Ongoing: '审批中',
  DelayComplete: '逾期完成',
  Complete: '按时完成',
} as const;
export type DutyState = keyof typeof dutyStates;

export const reportKinds = { ProgressReport: '进展报告', SummaryReport: '总结报告' } as const;
export const dutyKinds = { MonthlySummary: '月总结', ...reportKinds } as const;
export type DutyKind = keyof typeof dutyKinds;

/** What can be filed on a project. Its stage says which of these is possible now. */
export const filings = {
  Monthly: '月计划或月总结',
  Progress: '进展报告',
  Monitoring: '过程监测',
  Change: '变更',
  Summary: '总结报告',
  Close: '结项报告',
} as const;
export type Filing = keyof typeof filings;

export const budgetCategories = {
  ActivityCost: '活动费用',
  Grant: '资助款物',
  PersonnelSalary: '人员费用',
  AdministrativeCost: '管理费用',
  AdvertiseCost: '宣传费用',
  Other: '其他',
} as const;
export const monitoringTypes = {
  Visit: '实地走访',
  Call: '电话或视频',
  Documents: '资料审查',
  Finance: '财务检查',
} as const;
export const riskLevels = { Low: '低', Medium: '中', High: '高' } as const;
export const diligenceKinds = { ProjectAssessmentPlan: '项目评估', OrganizationInvestigation: '机构调查' } as const;
export const conclusions = { Passed: '建议合作', Conditional: '有条件合作', Failed: '不建议合作' } as const;
