export const sexes = { Male: '男', Female: '女' } as const;

export const volunteerStatuses = { Pending: '待审核', Approved: '在册', Rejected: '未通过', Left: '已退出' } as const;
export type VolunteerStatus = keyof typeof volunteerStatuses;

export const trainStatuses = { Open: '开放报名', Closed: '停止报名' } as const;
export const signUpStatuses = { SignedUp: '已报名', Finished: '已参加', Cancel: '已取消' } as const;
export type SignUpStatus = keyof typeof signUpStatuses;

export const beneficiaryKinds = { Beneficiary: '个人', School: '学校' } as const;
export type BeneficiaryKind = keyof typeof beneficiaryKinds;

export const idTypes = { IdCard: '居民身份证', Passport: '护照', Other: '其他证件', None: '无证件' } as const;

export const schoolTypes = {
  Kindergarten: '幼儿园',
  Primary: '小学',
  Junior: '初中',
  NineYear: '九年一贯制',
  Senior: '高中',
  Vocational: '职业学校',
  College: '高等学校',
  Special: '特殊教育',
} as const;
