export const paymentMethods = { Cash: '现金', Transfer: '转账', Material: '物资' } as const;
export const capitalProperties = { NonFinite: '非限定性', Finite: '限定性' } as const;
export const currencies = { RMB: '人民币' } as const;
export const donatorTypes = { Person: '个人', Organization: '单位' } as const;
export const receiptStatuses = { NotIssued: '未开', Issued: '已开', Waived: '放弃', Voided: '作废' } as const;
