let serial = 0;

/** A month that no other sample has, since a requisition locks its month. */
const month = () => new Date(Date.UTC(1950, ++serial)).toISOString().slice(0, 7);

const pay = () => ({ month: month(), grossMoney: 9000, deductionMoney: 900.5 });

async function assignment({ admin }: any) {
  const made = await admin.call('PayrollOfSelf/Create', { ...pay(), userId: admin.id, socialSecurityMoney: 9000 });
  return { month: made.month, userId: admin.id, items: [{ money: 9000 }] };
}

export const payrollSamples = {
  payroll: async ({ admin }: any) => ({ ...pay(), taxMoney: 100.5, ownInsuranceMoney: 800, userId: admin.id }),
  partnerPayroll: async ({ addPartnerUnit }: any) => ({
    ...pay(),
    organizationUnitId: await addPartnerUnit(`受资助方${serial}`),
  }),
  payrollAssignment: assignment,
  socialSecurityAssignment: assignment,
  payrollRequisition: async () => ({ month: month() }),
  incomeStatistic: async () => ({ month: month() }),
  async reimbursement({ admin }: any) {
    const date = `${month()}-01`;
    return { date, paymentCategoryId: (await admin.call('PaymentCategory/Create', { name: `类别${serial}` })).id };
  },
};
